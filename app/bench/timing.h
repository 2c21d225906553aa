// Timing with a warm-up, many samples, and their spread.
#pragma once

#include <functional>

#include "sim/backend.h"

namespace mote::app {

// In milliseconds.
struct Timing {
  double median = 0;
  double lower_quartile = 0;
  double upper_quartile = 0;
};

// Calls `once`, which returns its own time, until there are enough samples.
Timing sample(const std::function<double()>& once);

// The time of one call of `work`. Short calls are timed in batches, so that the timer's own cost is not
// counted.
Timing measure(sim::Timer& timer, const std::function<void()>& work);

}  // namespace mote::app
