// mote view
#pragma once

#include <optional>

#include "app/commands/command.h"
#include "app/panel/tab.h"
#include "layout/request.h"

namespace mote::app {

struct ViewOptions {
  SimulationOptions simulation;
  bool offscreen = false;
  std::optional<std::int64_t> frames;
  std::string screenshot;
  double seconds = 0;
  bool paused = false;
  render::Size size = kDefaultWindow;
  float interface_scale = 1;
  Tab tab = Tab::scene;
  layout::Request header;
  std::string lesson;
  std::optional<bool> predict;  // by default, only in a window that stays open
  std::optional<bool> gizmos;   // likewise
  bool fixed = false;
};

int run_command(const ViewOptions& options, Platform& platform);

}  // namespace mote::app
