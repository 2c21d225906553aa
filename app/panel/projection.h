// Between the scene's metres and places in the window.
#pragma once

#include <glm/vec2.hpp>

#include "app/panel/outlines.h"
#include "app/panel/theme.h"

namespace mote::app {

// For arithmetic, which ImVec2 lacks.
inline glm::vec2 flat(ImVec2 place) { return {place.x, place.y}; }

class Projection {
 public:
  Projection(const render::Camera& camera, const Area& picture);

  [[nodiscard]] const Area& picture() const { return picture_; }
  [[nodiscard]] sim::Vec3 eye() const;
  [[nodiscard]] sim::Vec3 forward() const { return lens_.forward; }
  [[nodiscard]] bool is_in_front(sim::Vec3 point) const { return lens_.from_eye(point).z > lens_.near; }
  [[nodiscard]] float metres_per_unit(sim::Vec3 point) const {
    return lens_.from_eye(point).z / lens_.focal_pixels;
  }

  // The point must be in front.
  [[nodiscard]] ImVec2 place_of(sim::Vec3 point) const;
  // The part that is in front.
  [[nodiscard]] std::optional<std::array<ImVec2, 2>> place_of(Stroke stroke) const;
  // From the eye, and one metre deep.
  [[nodiscard]] sim::Vec3 ray_through(ImVec2 place) const;

 private:
  Area picture_;
  sim::Lens lens_;
};

}  // namespace mote::app
