// mote export
#pragma once

#include "app/commands/command.h"
#include "app/output/plan.h"

namespace mote::app {

struct ExportOptions {
  SimulationOptions simulation;
  OutputOptions output;
  double keep = 1;
};

int run_command(const ExportOptions& options, Platform& platform);

}  // namespace mote::app
