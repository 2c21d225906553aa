// A particle's own colour, which multiplies its emitter's.
#pragma once

#include "sim/mesh/elements.h"

namespace mote::sim {

// Red, green and blue from 0 to 1.
MOTE_HD Vec3 srgb_of(Tint tint) {
  const auto level = [tint](unsigned shift) {
    return static_cast<float>(static_cast<int>((tint >> shift) & 255U));
  };
  return Vec3{level(0), level(8), level(16)} * (1.0F / 255);
}

MOTE_HD Tint tint_of(Vec3 srgb) {
  const auto level = [](float share) { return static_cast<Tint>(mad(share, 255, 0.5F)); };
  return level(srgb.x) | level(srgb.y) << 8U | level(srgb.z) << 16U | 255U << 24U;
}

// A cubic that stays within 0.002 of the sRGB curve.
MOTE_HD Vec3 linear_light_of(Tint tint) {
  const auto decoded = [](float c) { return c * mad(c, mad(c, 0.3046F, 0.6829F), 0.0125F); };
  const Vec3 srgb = srgb_of(tint);
  return {decoded(srgb.x), decoded(srgb.y), decoded(srgb.z)};
}

}  // namespace mote::sim
