// mote render
#pragma once

#include "app/commands/command.h"
#include "app/output/render_job.h"

namespace mote::app {

struct RenderOptions {
  SimulationOptions simulation;
  OutputOptions output;
  PictureOptions picture;
};

int run_command(const RenderOptions& options, Platform& platform);

}  // namespace mote::app
