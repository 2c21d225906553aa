// Colours, and values that change over a particle's life.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace mote::sim {

// sRGB from 0 to 1, as colour pickers and "#rrggbb" give it.
struct Color {
  float r = 1, g = 1, b = 1;
  bool operator==(const Color&) const = default;
};

inline float blend(float a, float b, float t) { return std::lerp(a, b, t); }
inline Color blend(Color a, Color b, float t) {
  return {blend(a.r, b.r, t), blend(a.g, b.g, t), blend(a.b, b.b, t)};
}

inline float srgb_to_linear(float value) {
  return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

inline float linear_to_srgb(float value) {
  return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

constexpr std::size_t kMaxCurveKeys = 64;

// Straight lines between keys, and level outside them. Time runs from 0 at birth to 1 at death.
template <class Value>
struct Curve {
  std::vector<float> times;
  std::vector<Value> values;

  bool operator==(const Curve&) const = default;

  [[nodiscard]] Value at(float time) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0) return values.front();
    if (next == times.size()) return values.back();
    return blend(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
  }
};

}  // namespace mote::sim
