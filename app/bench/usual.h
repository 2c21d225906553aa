// The baseline: the fountain as a competent Thrust user would write it. It shares no code with Mote's step.
#pragma once

#include <memory>

#include "app/bench/fountain.h"
#include "sim/backend.h"

namespace mote::app {

class UsualFountain {
 public:
  virtual ~UsualFountain() = default;

  virtual void step() = 0;
  // Of the live particles. It waits.
  [[nodiscard]] virtual double mean_height() = 0;

  // A step, then a pass that adds each particle to `light` with three float atomics. `light` has three
  // floats for each pixel, rows from the bottom up.
  virtual void frame(const Shot& shot, float* light) = 0;

  // Two ways to read and write the state's bytes with no work on them. Both ruin it.
  virtual void copy() = 0;
  virtual void touch() = 0;
};

std::unique_ptr<UsualFountain> make_usual_on_cpu(sim::Backend& backend, const Fountain& fountain);
std::unique_ptr<UsualFountain> make_usual_on_cuda(sim::Backend& backend, const Fountain& fountain);

}  // namespace mote::app
