// Rotations, and where a thing stands.
#pragma once

#include "sim/param.h"

namespace mote::sim {

// A unit quaternion.
struct Rotation {
  Vec3 axis;  // times the sine of half the angle
  float cosine = 1;

  MOTE_HD static Rotation about(Vec3 unit, float degrees) {
    const float turns = degrees / 360;
    const SineAndCosine half = of_half(turns - rintf(turns));
    return {unit * half.sine, half.cosine};
  }

  // The shortest one that takes y to the unit vector `up`.
  MOTE_HD static Rotation upright_on(Vec3 up) {
    return up.y < -0.999999F ? Rotation{{1, 0, 0}, 0} : Rotation{{up.z, 0, -up.x}, 1 + up.y}.normalized();
  }

  MOTE_HD Vec3 operator()(Vec3 vector) const {
#ifdef __CUDA_ARCH__
    if (taxicab_length(axis) == 0) return vector;  // on the CPU, the branch would stop vectorising
#endif
    const Vec3 twice = cross(axis, vector) * 2;
    return mad(twice, cosine, vector) + cross(axis, twice);
  }

  [[nodiscard]] MOTE_HD Rotation inverse() const { return {axis * -1, cosine}; }

  [[nodiscard]] MOTE_HD Rotation after(const Rotation& first) const {
    return {mad(first.axis, cosine, mad(axis, first.cosine, cross(axis, first.axis))),
            mad(cosine, first.cosine, -dot(axis, first.axis))};
  }

  [[nodiscard]] MOTE_HD Rotation normalized() const {
    const float scale = 1 / sqrtf(mad(cosine, cosine, dot(axis, axis)));
    return {axis * scale, cosine * scale};
  }

  bool operator==(const Rotation&) const = default;
  static constexpr const char* kName = "rotation";
  static constexpr void describe(auto field) {
    field(&Rotation::axis, Param{.key = "axis"});
    field(&Rotation::cosine, Param{.key = "cosine"});
  }
};

// A scene's `rotation`: about x, then y, then z.
struct EulerAngles {
  MOTE_HD explicit EulerAngles(Vec3 degrees)
      : z(Rotation::about({0, 0, 1}, degrees.z)),
        y_then_z(z.after(Rotation::about({0, 1, 0}, degrees.y))),
        whole(y_then_z.after(Rotation::about({1, 0, 0}, degrees.x))) {}

  // The angular velocity, in radians a second.
  [[nodiscard]] MOTE_HD Vec3 spin(Vec3 degrees_per_second) const {
    const Vec3 rate = degrees_per_second * (3.14159265F / 180);
    return y_then_z({rate.x, 0, 0}) + z({0, rate.y, 0}) + Vec3{0, 0, rate.z};
  }

  Rotation z;
  Rotation y_then_z;
  Rotation whole;
};

struct Pose {
  Vec3 position;
  Rotation rotation;

  [[nodiscard]] MOTE_HD Vec3 to_world(Vec3 local) const { return position + rotation(local); }
  [[nodiscard]] MOTE_HD Vec3 to_local(Vec3 world) const { return rotation.inverse()(world - position); }

  bool operator==(const Pose&) const = default;
  static constexpr const char* kName = "pose";
  static constexpr void describe(auto field) {
    field(&Pose::position, Param{.key = "position"});
    field(&Pose::rotation, Param{.key = "rotation"});
  }
};

constexpr Param position_param(const char* help) {
  return {.key = "position", .unit = "m", .valid = kAnywhere, .slider = {-10, 10}, .help = help};
}

constexpr Param kRotationParam{.key = "rotation",
                               .unit = "degrees",
                               .valid = {-1e6, 1e6},
                               .slider = {-180, 180},
                               .help = "About x, then y, then z."};

}  // namespace mote::sim
