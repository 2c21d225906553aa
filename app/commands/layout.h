// mote layout
#pragma once

#include "app/commands/command.h"
#include "layout/request.h"

namespace mote::app {

enum class Emit : std::uint8_t { numpy, ctypes, struct_format, asserts, nothing };

struct LayoutOptions {
  layout::Request request;  // with no file, Mote's own functors are checked
  Emit emit = Emit::nothing;
  sim::BackendChoice backend = sim::BackendChoice::automatic;
  bool json = false;
};

int run_command(const LayoutOptions& options, Platform& platform);

}  // namespace mote::app
