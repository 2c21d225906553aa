// What runs where, and where a frame's time goes.
#pragma once

#include <deque>

#include "app/view/stage.h"
#include "sim/select_backend.h"
#include "sim/stopwatch.h"

namespace mote::app {

class StatusTab {
 public:
  // Call it every frame, whether the tab shows or not.
  void record(Stage& stage);
  void draw(const Stage& stage, const sim::SelectedBackend& selected) const;

  [[nodiscard]] double frames_per_second() const { return frames_per_second_; }

 private:
  void draw_plot() const;

  std::string graphics_ = render::describe_gl();
  std::deque<FrameTimes> history_;
  sim::Stopwatch since_count_;
  int frames_counted_ = 0;
  bool has_lapped_ = false;
  double frames_per_second_ = 0;
};

}  // namespace mote::app
