// Where a thing stands, and its shape as lines.
#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "app/edit/things.h"

namespace mote::app {

struct Stroke {
  sim::Vec3 from;
  sim::Vec3 to;
};

// None for what is the same everywhere, as gravity is, or for children, who are born where their parents are.
std::optional<sim::Pose> pose_of(const Scene& scene, Thing thing, double seconds);

// In the thing's own coordinates. A sphere has its rim as seen from `eye`, and what is endless gets `reach`.
std::vector<Stroke> outline_of(const Scene& scene, Thing thing, double seconds, sim::Vec3 eye, float reach);

ImU32 color_of(Thing thing);

}  // namespace mote::app
