#pragma once

#include "sim/motion.h"
#include "sim/pose.h"

namespace mote::sim {

// Plummer's softened inverse square.
struct Attractor {
  Vec3 position;
  float strength = 10;
  float radius = 0.1F;

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 towards = position - motion.position;
    const float square = mad(radius, radius, dot(towards, towards));
    return towards * quick_quotient(strength, square * quick_root(square));
  }

  bool operator==(const Attractor&) const = default;
  static constexpr const char* kName = "attractor";
  static constexpr void describe(auto field) {
    field(&Attractor::position, position_param("The point that pulls."));
    field(
        &Attractor::strength,
        Param{.key = "strength",
              .unit = "m³/s²",
              .valid = {-1e6, 1e6},
              .slider = {-50, 50},
              .help =
                  "The acceleration 1 m away. It falls with the square of the distance. Below 0 it repels."});
    field(&Attractor::radius, Param{.key = "radius",
                                    .unit = "m",
                                    .valid = {1e-3, 1e6},
                                    .slider = {0.01, 2},
                                    .help = "Within this core the pull fades, to nothing at the centre."});
  }
};

}  // namespace mote::sim
