// Simulation time. It is an integer, so day 7 is as fine-grained as second 7.
#pragma once

#include <cmath>
#include <cstdint>

#include "sim/portable.h"

namespace mote::sim {

// Whole steps in the upper 64 bits, and a fraction of a step in the lower.
using Ticks = __int128;

MOTE_HD constexpr Ticks ticks_at_step(std::int64_t step) { return Ticks{step} * (Ticks{1} << 64U); }

// Rounds down.
MOTE_HD constexpr std::int64_t whole_steps(Ticks ticks) { return static_cast<std::int64_t>(ticks >> 64U); }

constexpr bool is_whole_step(Ticks ticks) { return ticks == ticks_at_step(whole_steps(ticks)); }

// From 0 to 1.
MOTE_HD float step_fraction(Ticks ticks) {
  return static_cast<float>(static_cast<std::uint32_t>(ticks >> 32U)) * 0x1p-32F;
}

inline Ticks ticks_at(double seconds, std::int64_t steps_per_second) {
  const double steps = seconds * static_cast<double>(steps_per_second);
  // 0.1 is no binary fraction, but at 60 steps a second it means step 6.
  if (std::abs(steps - std::round(steps)) <= 0x1p-50 * std::abs(steps))
    return ticks_at_step(std::llround(steps));
  return static_cast<Ticks>(std::ldexp(steps, 64));
}

inline double seconds_at(Ticks ticks, std::int64_t steps_per_second) {
  return std::ldexp(static_cast<double>(ticks), -64) / static_cast<double>(steps_per_second);
}

}  // namespace mote::sim
