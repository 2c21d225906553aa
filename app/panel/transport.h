// The row of controls for time: restart, play or pause, step, and the slider.
#pragma once

#include "app/view/playback.h"

namespace mote::app {

class Transport {
 public:
  void draw(Playback& playback, std::int64_t steps_per_second);
  // The keys work while the row is hidden too.
  static void take_keys(Playback& playback, std::int64_t steps_per_second);

 private:
  void draw_slider(Playback& playback, std::int64_t steps_per_second);

  double span_seconds_ = 0;
};

}  // namespace mote::app
