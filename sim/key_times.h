// Finds a moment among the keys of an animation, on the host and on the device alike.
#pragma once

#include <array>
#include <cstdint>

#include "sim/vec3.h"

namespace mote::sim {

enum class Interpolation : std::uint8_t { linear, hold, smooth };
constexpr std::array<const char*, 3> names_of(Interpolation /*value*/) {
  return {"linear", "hold", "smooth"};
}

// Before the first key and after the last, `next` is `key`.
struct BetweenKeys {
  std::uint32_t key;
  std::uint32_t next;
  double laps;        // whole turns of a loop
  double elapsed;     // seconds since the key
  double share;       // how much of the change from `key` to `next` has been made
  double per_second;  // the derivative of that
  double integral;    // and its integral over `elapsed`
};

// Two keys at one time make a jump.
MOTE_HD BetweenKeys locate(const float* times, std::uint32_t count, Interpolation interpolation, bool loop,
                           double seconds) {
  const double period = double{times[count - 1]} - times[0];
  const double laps = loop && period > 0 ? floor((seconds - times[0]) / period) : 0;
  seconds = fma(-laps, period, seconds);
  std::uint32_t key = 0;
  MOTE_NO_UNROLL
  while (key + 1 < count && times[key + 1] <= seconds) ++key;
  const double elapsed = seconds - times[key];
  if (key + 1 == count || elapsed < 0 || interpolation == Interpolation::hold)
    return {key, key, laps, elapsed, 0, 0, 0};

  const double span = double{times[key + 1]} - times[key];
  const double x = elapsed / span;
  if (interpolation == Interpolation::linear)
    return {key, key + 1, laps, elapsed, x, 1 / span, elapsed * x / 2};
  return {key,
          key + 1,
          laps,
          elapsed,
          x * x * (3 - 2 * x),
          6 * x * (1 - x) / span,
          elapsed * x * x * (1 - x / 2)};
}

}  // namespace mote::sim
