// Runs a job as a command: with its progress shown, Ctrl-C caught, and a last word.
#pragma once

#include "app/output/plan.h"

namespace mote::app {

// `job` returns the number of frames that it finished. `describe` says what they hold, after "3 frames of".
// Returns the exit status.
int run_watched(const Plan& plan, const std::function<std::size_t(const Watcher&)>& job,
                const std::function<std::string()>& describe);

}  // namespace mote::app
