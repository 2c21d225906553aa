// How a particle looks. Nothing here is stored: it all follows from the birth number and the age.
#pragma once

#include <array>

#include "sim/emitter_look.h"

namespace mote::sim {

// The part that is the same for all of an emitter's particles at one point in life.
struct Appearance {
  Color linear;  // linear light, not sRGB
  float opacity;
  float size_factor;
};

// `life` runs from 0 at birth to 1 at death.
inline Appearance appearance_at(const EmitterLook& emitter, float life) {
  const Color ramp = emitter.color_over_life.at(life);
  const auto tinted = [](float value, float tint) { return srgb_to_linear(value) * srgb_to_linear(tint); };
  return {{tinted(ramp.r, emitter.color.r), tinted(ramp.g, emitter.color.g), tinted(ramp.b, emitter.color.b)},
          emitter.opacity * emitter.opacity_over_life.at(life),
          emitter.size_over_life.at(life)};
}

// An emitter's look, tabulated for drawing.
struct Look {
  static constexpr int kSamples = 128;

  explicit Look(const EmitterLook& emitter)
      : size(emitter.size),
        brightness(emitter.brightness),
        slowest(emitter.speed_range.low),
        rows_per_speed(emitter.color_by_speed == EmitterLook{}.color_by_speed
                           ? 0
                           : (kSamples - 1) / greater(emitter.speed_range.high - slowest, 1e-6F)) {
    for (int sample = 0; sample < kSamples; ++sample) {
      const auto [light, opacity, size_factor] =
          appearance_at(emitter, static_cast<float>(sample) / (kSamples - 1));
      over_life.at(sample) = {light.r * opacity, light.g * opacity, light.b * opacity, size_factor};
      largest_size = greater(largest_size, size.high * size_factor);
      const Color tint = emitter.color_by_speed.at(static_cast<float>(sample) / (kSamples - 1));
      by_speed.at(sample) = {srgb_to_linear(tint.r), srgb_to_linear(tint.g), srgb_to_linear(tint.b), 1};
    }
  }

  std::array<float4, kSamples> over_life{};  // light in xyz, size factor in w
  std::array<float4, kSamples> by_speed{};   // a factor on that light, in xyz
  Range size;
  Range brightness;
  float slowest;         // the speed of by_speed's first row
  float rows_per_speed;  // 0 if the speed changes nothing
  float largest_size = 0;
};

}  // namespace mote::sim
