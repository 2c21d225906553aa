// What all commands share.
#pragma once

#include "app/platform.h"
#include "app/scene/scene_source.h"
#include "sim/error.h"
#include "sim/select_backend.h"

namespace mote::app {

constexpr int kSuccess = 0;
constexpr int kFailure = 1;  // or a finding
constexpr int kBadInput = 2;

constexpr render::Size kDefaultWindow{1280, 720};

struct SimulationOptions {
  SceneRequest scene;
  sim::BackendChoice backend = sim::BackendChoice::automatic;
};

// Whether stdout is a terminal, and NO_COLOR is not set.
bool wants_color();

// These say why, if they fall back to the CPU. The second prefers the GPU of the current GL context.
sim::SelectedBackend open_backend(sim::BackendChoice choice, Platform& platform, int preferred_gpu = 0);
sim::SelectedBackend open_backend_for_gl(sim::BackendChoice choice, Platform& platform);

}  // namespace mote::app
