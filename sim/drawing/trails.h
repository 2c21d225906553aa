// The past that trails are drawn through: copies of an emitter's state at evenly spaced whole steps.
//
// The moments are multiples of a stride, so they depend on the time alone and not on how it was reached.
// Playing takes one new copy in each stride, in place of the oldest. Seeking stops at each on its way.
#pragma once

#include <optional>
#include <vector>

#include "sim/simulation.h"

namespace mote::sim {

// Of a valid emitter.
struct TrailPlan {
  TrailPlan(const World& world, const Emitter& emitter);

  std::int64_t stride = 1;   // steps from one sample to the next
  std::int64_t samples = 0;  // none without a trail
  double stride_seconds = 0;
};

// One segment's samples. Each is the segment's positions followed by its velocities.
struct Trail {
  std::size_t segment;
  TrailPlan plan;
  std::vector<std::optional<std::int64_t>> held;  // the step that each sample is from
  std::int64_t newest = 0;                        // which of them is the latest
  double newest_age = 0;                          // in seconds
};

class Trails {
 public:
  // `simulation` is that of `world`. Samples are kept where they still apply.
  void load(const World& world, const Simulation& simulation);
  // Says that the pages are lost, or that the particles move differently now.
  void forget_samples();

  // One page for each trail.
  [[nodiscard]] const std::vector<std::size_t>& page_bytes() const { return page_bytes_; }
  [[nodiscard]] const std::vector<Trail>& all() const { return trails_; }

  // Takes `simulation` to each moment up to `time` whose sample is missing. It is left at the last of them.
  void record(Backend& backend, Simulation& simulation, Pages particles, Pages samples, Ticks time);

 private:
  std::vector<Trail> trails_;
  std::vector<std::size_t> page_bytes_;
  std::int64_t steps_per_second_ = 1;
};

}  // namespace mote::sim
