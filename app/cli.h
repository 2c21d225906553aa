// The command line.
#pragma once

#include <string>
#include <vector>

#include "app/platform.h"

namespace mote::app {

// Runs one command, reports any error on stderr, and returns the exit status.
int run(std::vector<std::string> arguments, Platform& platform);

}  // namespace mote::app
