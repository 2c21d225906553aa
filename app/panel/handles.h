// What the mouse can take hold of in the picture, and which of it is under the mouse.
#pragma once

#include "app/panel/projection.h"

namespace mote::app {

constexpr std::array kAxes{sim::Vec3{1, 0, 0}, sim::Vec3{0, 1, 0}, sim::Vec3{0, 0, 1}};

struct Handle {
  enum Kind : std::uint8_t { body, arrow, arc };

  Thing thing;
  Kind kind = body;
  std::size_t axis = 0;
  sim::Vec3 direction{};  // that an arrow points in, or an arc turns about
  std::vector<Stroke> strokes{};
};

// The thing's shape, in the world.
std::vector<Stroke> placed_outline(const Scene& scene, Thing thing, const sim::Pose& pose, double seconds,
                                   const Projection& view);

// Its arrows and arcs.
std::vector<Handle> handles_of(const Scene& scene, Thing thing, double seconds, const Projection& view);

// The nearest mark comes first, then the selected thing's `handles`, then the nearest solid.
std::optional<Handle> handle_under_mouse(const Scene& scene, Thing selected,
                                         const std::vector<Handle>& handles, double seconds,
                                         const Projection& view, bool marks);

}  // namespace mote::app
