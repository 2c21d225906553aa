#pragma once

#include "sim/motion.h"
#include "sim/pose.h"

namespace mote::sim {

struct Vortex {
  Vec3 position;
  Vec3 axis{0, 1, 0};
  float radius = 1;
  float strength = 5;
  float inflow = 0;
  float lift = 0;

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 out = across(motion.position - position, axis);
    const float nearness = quick_quotient(radius, mad(radius, radius, dot(out, out)));
    return mad(cross(axis, out), 2 * strength, mad(out, -2 * inflow, axis * (lift * radius))) * nearness;
  }

  bool operator==(const Vortex&) const = default;
  static constexpr const char* kName = "vortex";
  static constexpr void describe(auto field) {
    const auto push = [](const char* key, const char* help) {
      return Param{.key = key, .unit = "m/s²", .valid = {-1e6, 1e6}, .slider = {-30, 30}, .help = help};
    };
    field(&Vortex::position, position_param("Any point on the axis."));
    field(&Vortex::axis, direction_param("axis", "Seen from its tip, the swirl is anticlockwise."));
    field(&Vortex::radius,
          Param{.key = "radius",
                .unit = "m",
                .valid = {1e-3, 1e6},
                .slider = {0.01, 5},
                .help = "Where the swirl is strongest. Beyond, it falls with the distance."});
    field(&Vortex::strength, push("strength", "The push round the axis, at the radius."));
    field(&Vortex::inflow, push("inflow", "The pull towards the axis, at the radius."));
    field(&Vortex::lift, push("lift", "The push along the axis. It is half as strong at the radius."));
  }
};

}  // namespace mote::sim
