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
  float focus = 1;     // the depth that is sharp
  float aperture = 0;  // the diameter, in metres
  float shutter_seconds = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  // z is the depth.
  [[nodiscard]] MOTE_HD Vec3 from_eye(Vec3 point) const {
    const auto along = [&point](Vec3 axis, float start) {
      return mad(axis.x, point.x, mad(axis.y, point.y, mad(axis.z, point.z, start)));
    };
    return {along(right, origin.x), along(up, origin.y), along(forward, origin.z)};
  }

  [[nodiscard]] std::uint32_t pixels() const {
    return static_cast<std::uint32_t>(width) * static_cast<std::uint32_t>(height);
  }

  static constexpr const char* kName = "lens";
  static constexpr void describe(auto field) {
    field(&Lens::right, Param{.key = "right"});
    field(&Lens::up, Param{.key = "up"});
    field(&Lens::forward, Param{.key = "forward"});
    field(&Lens::origin, Param{.key = "origin"});
    field(&Lens::focal_pixels, Param{.key = "focal_pixels"});
    field(&Lens::near, Param{.key = "near"});
    field(&Lens::focus, Param{.key = "focus"});
    field(&Lens::aperture, Param{.key = "aperture"});
    field(&Lens::shutter_seconds, Param{.key = "shutter_seconds"});
    field(&Lens::width, Param{.key = "width"});
    field(&Lens::height, Param{.key = "height"});
  }
};

}  // namespace mote::sim
