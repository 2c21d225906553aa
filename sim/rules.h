// A world's functors, with the tables that they point to.
#pragma once

#include "sim/make_dynamics.h"
#include "sim/step.h"

namespace mote::sim {

class Rules {
 public:
  // For launches that end at `step`, or soon after it. `world` must be valid.
  Rules(Backend& backend, const World& world, const Selection& selection, std::int64_t step);

  // Animations are worked out only so far ahead, and one longest life back.
  [[nodiscard]] bool reach(std::int64_t step) const {
    return !animated_ || (step >= step_ && step <= step_ + kStepsAhead);
  }

  // What is the same in all of a selected emitter's launches.
  [[nodiscard]] const Step& blank_step(std::size_t emitter) const { return steps_[emitter]; }

  // The same, for a launch that ends at `time`.
  [[nodiscard]] Step step_to(std::size_t emitter, Ticks time) const {
    Step step = steps_[emitter];
    step.last_step = whole_steps(time);
    step.tail = time - ticks_at_step(step.last_step);
    step.tail_seconds = step_fraction(step.tail) * step.pace.glide.seconds;
    return step;
  }

 private:
  static constexpr std::int64_t kStepsAhead = 1024;

  Tables tables_;
  std::vector<Step> steps_;
  std::int64_t step_;
  bool animated_;
};

}  // namespace mote::sim
