// mote lesson
#pragma once

#include <optional>

#include "app/commands/command.h"

namespace mote::app {

struct LessonOptions {
  std::string name;  // empty to list them
  bool json = false;
  bool guide = false;
  std::optional<bool> predict;  // by default, only at a terminal
  std::optional<std::string> decode;
  bool fault_this_process = false;  // set only in the child of misaligned-load
  sim::BackendChoice backend = sim::BackendChoice::automatic;
};

int run_command(const LessonOptions& options, Platform& platform);

}  // namespace mote::app
