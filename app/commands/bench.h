// mote bench
#pragma once

#include "app/commands/command.h"

namespace mote::app {

struct BenchOptions {
  SimulationOptions simulation;
  bool scene_given = false;  // otherwise the standard cases run
  std::string filter;
  std::vector<double> particles;
  std::uint64_t emitters = 1;
  render::Size size{1920, 1080};
  std::string json;
};

int run_command(const BenchOptions& options, Platform& platform);

}  // namespace mote::app
