// How a particle looks. Nothing here is stored: it all follows from the birth number and the age.
#pragma once

#include <array>

#include "sim/emitter.h"

namespace mote::sim {

// The part that is the same for all of an emitter's particles at one point in life.
struct Appearance {
  Color linear;  // linear light, not sRGB
  float opacity;
  float size_factor;
};

// `life` runs from 0 at birth to 1 at death.
inline Appearance appearance_at(const Emitter& emitter, float life) {
  const Color ramp = emitter.color_over_life.at(life);
  const auto tinted = [](float value, float tint) { return srgb_to_linear(value) * srgb_to_linear(tint); };
  return {{tinted(ramp.r, emitter.color.r), tinted(ramp.g, emitter.color.g), tinted(ramp.b, emitter.color.b)},
          emitter.opacity * emitter.opacity_over_life.at(life),
          emitter.size_over_life.at(life)};
}

// An emitter's look, tabulated for drawing.
struct Look {
  static constexpr int kSamples = 128;

  explicit Look(const Emitter& emitter) : size(emitter.size), brightness(emitter.brightness) {
    for (int sample = 0; sample < kSamples; ++sample) {
      const auto [light, opacity, size_factor] =
          appearance_at(emitter, static_cast<float>(sample) / (kSamples - 1));
      over_life.at(sample) = {light.r * opacity, light.g * opacity, light.b * opacity, size_factor};
      largest_size = greater(largest_size, size.high * size_factor);
    }
  }

  std::array<float4, kSamples> over_life{};  // light in xyz, size factor in w
  Range size;
  Range brightness;
  float largest_size = 0;
};

}  // namespace mote::sim
