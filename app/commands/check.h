// mote check
#pragma once

#include "app/commands/command.h"

namespace mote::app {

struct CheckOptions {
  SimulationOptions simulation;
  std::vector<std::string> scenes;
  bool print = false;
  bool reference = false;
};

int run_command(const CheckOptions& options, Platform& platform);

}  // namespace mote::app
