// A triangle among the points of a lattice. Lengths are in cells, so the points have whole coordinates.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "sim/vec3.h"

namespace mote::sim {

using Facet = std::array<Vec3, 3>;

inline float along(Vec3 point, int axis) { return axis == 0 ? point.x : axis == 1 ? point.y : point.z; }

// How many points a lattice has along each axis.
struct Extent {
  std::array<int, 3> points;

  [[nodiscard]] std::size_t stride(int axis) const {
    return std::size_t{1} * (axis > 0 ? points[0] : 1) * (axis > 1 ? points[1] : 1);
  }
  [[nodiscard]] std::size_t size() const { return stride(2) * points[2]; }
};

// Empty at first.
struct Span {
  float low = 1e9F;
  float high = -1e9F;

  void add(float value) { *this = {lesser(value, low), greater(value, high)}; }
  [[nodiscard]] Span widened(float by) const { return {low - by, high + by}; }
  [[nodiscard]] Span within(Span other) const { return {greater(low, other.low), lesser(high, other.high)}; }
  [[nodiscard]] float gap_to(float value) const { return greater(greater(low - value, value - high), 0); }

  // The whole numbers in it.
  [[nodiscard]] int first() const { return static_cast<int>(std::ceil(low)); }
  [[nodiscard]] int last() const { return static_cast<int>(std::floor(high)); }
};

inline Span span_of(const Facet& facet, int axis) {
  Span span;
  for (const Vec3 corner : facet) span.add(along(corner, axis));
  return span;
}

// The span along `axis` of the part of a facet that is within `reach` of `level` along the axis `cut`. It
// keeps a long, slanting facet from costing as much as its box.
inline Span span_near(const Facet& facet, int axis, int cut, int level, float reach) {
  Span span;
  for (int corner = 0; corner < 3; ++corner) {
    const Vec3 from = facet[corner];
    const Vec3 to = facet[(corner + 1) % 3];
    const float start = along(from, cut) - static_cast<float>(level);
    const float end = along(to, cut) - static_cast<float>(level);
    if (std::abs(start) <= reach) span.add(along(from, axis));
    for (const float side : {-reach, reach}) {
      if ((start < side) == (end < side)) continue;
      span.add(along(from, axis) + (along(to, axis) - along(from, axis)) * ((side - start) / (end - start)));
    }
  }
  return span;
}

}  // namespace mote::sim
