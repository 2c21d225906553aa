#pragma once

#include "sim/param.h"

namespace mote::sim {

// An endless wall or floor. Everything behind it is solid.
struct Plane {
  Vec3 position;
  Vec3 normal{0, 1, 0};
  float restitution = 0.5F;
  float friction = 0;

  // Negative inside the solid.
  [[nodiscard]] MOTE_HD float distance(Vec3 point) const { return dot(point - position, normal); }

  [[nodiscard]] MOTE_HD Vec3 normal_at(Vec3 /*point*/) const { return normal; }

  // The nearest point of the surface, rounded so that it is never inside.
  [[nodiscard]] MOTE_HD Vec3 surface_near(Vec3 point) const {
    const Vec3 foot = mad(normal, -distance(point), point);
    if (distance(foot) >= 0) return foot;
    return mad(normal, 0x1p-21F * (taxicab_length(point) + taxicab_length(position)), foot);
  }

  bool operator==(const Plane&) const = default;
  static constexpr const char* kName = "plane";
  static constexpr void describe(auto field) {
    field(&Plane::position, Param{.key = "position",
                                  .unit = "m",
                                  .valid = kAnywhere,
                                  .slider = {-10, 10},
                                  .help = "Any point on the plane."});
    field(&Plane::normal, Param{.key = "normal",
                                .valid = kAnywhere,
                                .slider = {-1, 1},
                                .direction = true,
                                .help = "Points to the side where particles may be."});
    field(&Plane::restitution,
          Param{.key = "restitution",
                .valid = {0, 1},
                .slider = {0, 1},
                .help = "The share of the speed into the plane that a bounce gives back."});
    field(&Plane::friction, Param{.key = "friction",
                                  .valid = {0, 100},
                                  .slider = {0, 1},
                                  .help = "Coulomb friction, which slows bounces and slides. 0 is ice."});
  }
};

}  // namespace mote::sim
