// The viewer's clock: play, pause, step and seek.
#pragma once

#include <algorithm>
#include <cmath>

#include "sim/clock.h"
#include "sim/emitter.h"

namespace mote::app {

class Playback {
 public:
  bool paused = false;

  [[nodiscard]] double seconds() const { return seconds_; }

  void seek(double seconds) {
    if (!std::isnan(seconds)) seconds_ = std::clamp(seconds, 0.0, sim::kMaxSeconds);
  }

  // To the next whole step, or `steps` of them.
  void step(std::int64_t steps, std::int64_t steps_per_second) {
    const std::int64_t current = sim::whole_steps(sim::ticks_at(seconds_, steps_per_second));
    seek(static_cast<double>(current + steps) / static_cast<double>(steps_per_second));
  }

  // Playing lands on whole steps, because the state in memory can be continued only from those.
  void play(double seconds_passed, std::int64_t steps_per_second) {
    if (paused) return;
    const double due = std::min(seconds_passed, kLongestCatchUp) * static_cast<double>(steps_per_second);
    owed_steps_ += due;
    // Keep to the usual number while that is near enough, or a jittery 60 Hz would give 0, 2, 0, 2 steps.
    const double steps =
        std::abs(owed_steps_ - std::round(due)) < 0.75 ? std::round(due) : std::round(owed_steps_);
    if (steps < 1) return;
    owed_steps_ -= steps;
    step(static_cast<std::int64_t>(steps), steps_per_second);
  }

 private:
  static constexpr double kLongestCatchUp = 0.25;  // seconds; a minimised window must not leap ahead

  double seconds_ = 0;
  double owed_steps_ = 0;
};

}  // namespace mote::app
