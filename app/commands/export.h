// mote export
#pragma once

#include "app/commands/command.h"

namespace mote::app {

struct ExportOptions {
  SimulationOptions simulation;
  std::string output;
  double seconds = 0;
  bool overwrite = false;
};

int run_command(const ExportOptions& options, Platform& platform);

}  // namespace mote::app
