// Keeps the window live while spheres that touch, which take one step at a time, work their way to the clock.
#pragma once

#include <imgui.h>

#include <optional>

#include "app/view/playback.h"
#include "app/view/stage.h"

namespace mote::app {

class CatchUp {
 public:
  // Whether every frame waits for its own time, as a scripted run needs.
  bool waits = true;

  // Returns the time to draw. A clock that only plays faster than the spheres is held back to them.
  sim::Ticks work(Stage& stage, Playback& playback, std::int64_t steps_per_second, double frame_seconds);

  [[nodiscard]] bool is_seeking() const { return seek_start_.has_value(); }

  // Draws the progress of a seek, if there is one, at the top of the picture.
  void draw(ImVec2 picture_min, ImVec2 picture_max, const Playback& playback) const;

 private:
  std::optional<double> shown_;  // in seconds
  std::optional<double> seek_start_;
};

}  // namespace mote::app
