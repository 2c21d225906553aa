// Vector arithmetic for functors. Every rounding is spelled out, which GLM cannot promise, so the result is
// the same wherever the code is inlined.
#pragma once

#include <cmath>

#include "sim/portable.h"

namespace mote::sim {

struct Vec3 {
  float x = 0, y = 0, z = 0;
  bool operator==(const Vec3&) const = default;
};

// a * b + c, rounded once.
MOTE_HD float mad(float a, float b, float c) { return fmaf(a, b, c); }
MOTE_HD Vec3 mad(Vec3 a, float b, Vec3 c) { return {mad(a.x, b, c.x), mad(a.y, b, c.y), mad(a.z, b, c.z)}; }

// Good to about 2 units in the last place, and one or two instructions on the device, where the exact ones
// take ten and a subroutine for zero. The back ends differ in those last bits, so births do not use them.
MOTE_HD float quick_quotient(float a, float b) {
#ifdef __CUDA_ARCH__
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(b));
  return a * b;
#else
  return a / b;
#endif
}

MOTE_HD float quick_root(float a) {
#ifdef __CUDA_ARCH__
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(a));
  return a;
#else
  return sqrtf(a);
#endif
}

// Both give `b` if `a` is NaN. On the host, fminf and fmaxf would be library calls.
#ifdef __CUDA_ARCH__
MOTE_HD float lesser(float a, float b) { return fminf(a, b); }
MOTE_HD float greater(float a, float b) { return fmaxf(a, b); }
#else
MOTE_HD float lesser(float a, float b) { return a < b ? a : b; }
MOTE_HD float greater(float a, float b) { return a > b ? a : b; }
#endif

MOTE_HD Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
MOTE_HD Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
MOTE_HD Vec3 operator*(Vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }

MOTE_HD Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

MOTE_HD float mix(float a, float b, float share) { return mad(b - a, share, a); }
MOTE_HD Vec3 mix(Vec3 a, Vec3 b, float share) { return mad(b - a, share, a); }

// Float by float, since a choice between whole structs does not vectorise.
MOTE_HD Vec3 pick(bool first, Vec3 a, Vec3 b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

// NaN gives `low`.
MOTE_HD float clamped(float a, float low, float high) { return lesser(greater(a, low), high); }
MOTE_HD Vec3 clamped(Vec3 a, Vec3 low, Vec3 high) {
  return {clamped(a.x, low.x, high.x), clamped(a.y, low.y, high.y), clamped(a.z, low.z, high.z)};
}

MOTE_HD float dot(Vec3 a, Vec3 b) { return mad(a.x, b.x, mad(a.y, b.y, a.z * b.z)); }
MOTE_HD float length(Vec3 a) { return sqrtf(dot(a, a)); }
MOTE_HD float taxicab_length(Vec3 a) { return fabsf(a.x) + fabsf(a.y) + fabsf(a.z); }

MOTE_HD Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The part of `a` that is at right angles to the unit vector `axis`.
MOTE_HD Vec3 across(Vec3 a, Vec3 axis) { return mad(axis, -dot(a, axis), a); }

// In double precision, so that a direction as short as 1e-30 still has one.
inline Vec3 normalized(Vec3 a) {
  const double norm = std::hypot(double{a.x}, double{a.y}, double{a.z});
  return {static_cast<float>(a.x / norm), static_cast<float>(a.y / norm), static_cast<float>(a.z / norm)};
}

// Of length 1, or `otherwise` if `a` is too short to have a direction.
MOTE_HD Vec3 direction_of(Vec3 a, Vec3 otherwise = {}) {
  const float size = length(a);
  return size > 1e-18F ? a * (1 / size) : otherwise;
}

struct SineAndCosine {
  float sine, cosine;
};

// Of half of an angle of -0.5 to 0.5 turns. Taylor series, good to 2e-7: the back ends' own sinf would differ
// in the last bit.
MOTE_HD SineAndCosine of_half(float turns) {
  const float half = turns * 3.14159265F;
  const float square = half * half;
  float sine = 1;
  float cosine = 1;
  for (int n = 12; n >= 2; n -= 2) {
    sine = mad(square * (-1.0F / static_cast<float>(n * (n + 1))), sine, 1);
    cosine = mad(square * (-1.0F / static_cast<float>(n * (n - 1))), cosine, 1);
  }
  return {sine * half, cosine};
}

// Good to about 1e-5 near zero, and less far from it. Two instructions on the device, and no call or branch
// on the CPU, which can then vectorise it.
MOTE_HD float quick_sine(float radians) {
#ifdef __CUDA_ARCH__
  return __sinf(radians);
#else
  constexpr float kPerTurn = 0.159154943F;
  constexpr float kRounder = 0x1.8p23F;  // adding it leaves no bits for a fraction
  const float turns = mad(radians, kPerTurn, kRounder - mad(radians, kPerTurn, kRounder));
  const float square = turns * turns;
  const float sine =
      turns *
      mad(mad(mad(mad(32.7813F, square, -74.4775F), square, 81.3668F), square, -41.3312F), square, 6.28305F);
  return clamped(sine, -1, 1);  // the rounding fails beyond 2^22 turns
#endif
}

// The unit vector at right angles to the unit vector `axis`, `turn` (0 to 1) of the way round it.
MOTE_HD Vec3 around(Vec3 axis, float turn) {
  const auto [sine, cosine] = of_half(turn - 0.5F);
  const Vec3 side = cross(axis, fabsf(axis.x) < 0.5F ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
  const Vec3 first = side * (1 / length(side));
  return mad(first, mad(-2 * sine, sine, 1), cross(axis, first) * (2 * sine * cosine));
}

// Uniform over the part of the unit sphere that lies within `depth` of the pole `axis`; 2 is all of it.
MOTE_HD Vec3 on_cap(Vec3 axis, float depth, float draw, float turn) {
  const float drop = depth * draw;
  return mad(axis, 1 - drop, around(axis, turn) * sqrtf(drop * (2 - drop)));
}

}  // namespace mote::sim
