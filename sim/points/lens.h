// A camera and its picture, in the form that a functor uses.
#pragma once

#include <cstdint>

#include "sim/param.h"

namespace mote::sim {

struct Lens {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  Vec3 origin;  // of the world, along those three axes from the eye
  float focal_pixels = 1;
  float near = 0;
  float per_near = 0;                // 1 / near
  float sharp_pixels_per_metre = 1;  // at the depth that is in focus
  float aperture = 0;                // the diameter, in metres
  float shutter_seconds = 0;
  float half_width = 0;
  float half_height = 0;
  std::int32_t width = 0;

  // z is the depth.
  [[nodiscard]] MOTE_HD Vec3 from_eye(Vec3 point) const {
    const auto along = [&point](Vec3 axis, float start) {
      return mad(axis.x, point.x, mad(axis.y, point.y, mad(axis.z, point.z, start)));
    };
    return {along(right, origin.x), along(up, origin.y), along(forward, origin.z)};
  }

  [[nodiscard]] std::uint32_t pixels() const {
    return static_cast<std::uint32_t>(width) * static_cast<std::uint32_t>(2 * half_height);
  }

  static constexpr const char* kName = "lens";
  static constexpr void describe(auto field) {
    field(&Lens::right, Param{.key = "right"});
    field(&Lens::up, Param{.key = "up"});
    field(&Lens::forward, Param{.key = "forward"});
    field(&Lens::origin, Param{.key = "origin"});
    field(&Lens::focal_pixels, Param{.key = "focal_pixels"});
    field(&Lens::near, Param{.key = "near"});
    field(&Lens::per_near, Param{.key = "per_near"});
    field(&Lens::sharp_pixels_per_metre, Param{.key = "sharp_pixels_per_metre"});
    field(&Lens::aperture, Param{.key = "aperture"});
    field(&Lens::shutter_seconds, Param{.key = "shutter_seconds"});
    field(&Lens::half_width, Param{.key = "half_width"});
    field(&Lens::half_height, Param{.key = "half_height"});
    field(&Lens::width, Param{.key = "width"});
  }
};

}  // namespace mote::sim
