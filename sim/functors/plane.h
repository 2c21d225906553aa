#pragma once

#include "sim/param.h"

namespace mote::sim {

// A wall or floor that stands still and bounces. It is the usual collider, so it has a way of its own, which
// is exact and quick (contact.h). Every other is a Solid.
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
    field(&Plane::position, Param{.key = "position"});
    field(&Plane::normal, Param{.key = "normal"});
    field(&Plane::restitution, Param{.key = "restitution"});
    field(&Plane::friction, Param{.key = "friction"});
  }
};

}  // namespace mote::sim
