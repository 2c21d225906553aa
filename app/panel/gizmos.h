// Marks and handles over the picture, with which the mouse picks, moves and turns things.
#pragma once

#include "app/edit/keys.h"
#include "app/panel/outlines.h"
#include "app/panel/theme.h"

namespace mote::app {

// Between the scene and the window.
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

struct Handle {
  enum Kind : std::uint8_t { body, arrow, arc };

  Thing thing;
  Kind kind = body;
  std::size_t axis = 0;
  sim::Vec3 direction{};  // that an arrow points in, or an arc turns about
  std::vector<Stroke> strokes{};
};

class Gizmos {
 public:
  explicit Gizmos(bool on) : enabled(on) {}

  bool enabled;

  // Takes the mouse, and draws. Without `marks`, only what is under the mouse shows.
  void update(Scene& scene, Thing& selected, Moment now, const Projection& view, bool marks);
  [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    Handle handle;
    sim::Vec3 centre;
    ImVec2 offset;  // of the mouse from the centre, at the start
    std::optional<sim::Vec3> start_value{};
    float degrees = 0;
    bool has_moved = false;
  };

  void move(Scene& scene, Moment now, const Projection& view);
  void turn(Scene& scene, Moment now, const Projection& view);

  std::optional<Drag> drag_;
};

}  // namespace mote::app
