#pragma once

#include <mote/force.h>

using mote::sim::Motion, mote::sim::Param, mote::sim::Vec3;

// A spring towards an upright hoop, and a push along it.
struct Hoop {
  Vec3 position{0, 2.5F, 0};
  float radius = 2;
  float stiffness = 40;
  float swirl = 3;

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 offset = motion.position - position;
    const Vec3 outward = direction_of(Vec3{offset.x, offset.y, 0});
    return (outward * radius - offset) * stiffness + cross(Vec3{0, 0, 1}, outward) * swirl;
  }

  static constexpr const char* kName = "hoop";
  static constexpr void describe(auto field) {
    field(&Hoop::position, Param{.key = "position", .unit = "m"});
    field(&Hoop::radius, Param{.key = "radius", .unit = "m", .valid = {0, 100}});
    field(&Hoop::stiffness, Param{.key = "stiffness", .valid = {0, 1000}, .help = "Pull for each metre."});
    field(&Hoop::swirl, Param{.key = "swirl", .unit = "m/s²", .help = "Anticlockwise, seen from the front."});
  }
};
