// Marks and handles over the picture, with which the mouse picks, moves and turns things.
#pragma once

#include "app/edit/keys.h"
#include "app/panel/handles.h"

namespace mote::app {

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
