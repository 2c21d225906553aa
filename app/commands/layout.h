// mote layout
#pragma once

#include "app/commands/command.h"

namespace mote::app {

struct LayoutOptions {
  sim::BackendChoice backend = sim::BackendChoice::automatic;
  bool json = false;
};

int run_command(const LayoutOptions& options, Platform& platform);

}  // namespace mote::app
