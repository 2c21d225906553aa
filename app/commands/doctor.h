// mote doctor
#pragma once

#include "app/commands/command.h"

namespace mote::app {

struct DoctorOptions {
  sim::BackendChoice backend = sim::BackendChoice::automatic;
};

int run_command(const DoctorOptions& options, Platform& platform);

}  // namespace mote::app
