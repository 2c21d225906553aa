// Forces as another project would write them, with every kind of member and of call.
#pragma once

#include <mote/force.h>

#include <cstdint>

#include "examples/own-force/hoop.h"

namespace theirs {

// Mote's attractor, to the letter.
struct Magnet {
  Vec3 position;
  float strength = 10;
  float radius = 0.1F;

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 towards = position - motion.position;
    const float square = mote::sim::mad(radius, radius, dot(towards, towards));
    return towards * mote::sim::quick_quotient(strength, square * mote::sim::quick_root(square));
  }

  static constexpr const char* kName = "magnet";
  static constexpr void describe(auto field) {
    field(&Magnet::position, Param{.key = "position"});
    field(&Magnet::strength, Param{.key = "strength"});
    field(&Magnet::radius, Param{.key = "radius", .valid = {1e-3, 10}});
  }
};

// Its push grows in proportion to the time.
struct Ramp {
  bool reversed = false;
  float4 hidden{0, 0, 0, 0.5F};  // no parameter, and it leaves padding before itself
  Vec3 along{1, 0, 0};
  int notches = 2;
  std::int64_t gears = 1;

  MOTE_HD Vec3 operator()(const Motion& /*motion*/, double seconds) const {
    const auto gain = static_cast<float>((reversed ? -notches : notches) * gears) * hidden.w;
    return along * (gain * static_cast<float>(seconds));
  }

  static constexpr const char* kName = "ramp";
  static constexpr void describe(auto field) {
    field(&Ramp::reversed, Param{.key = "reversed"});
    field(&Ramp::along, mote::sim::direction_param("along", "Which way it pushes."));
    field(&Ramp::notches, Param{.key = "notches", .valid = {0, 1e12}});
    field(&Ramp::gears, Param{.key = "gears"});
  }
};

struct Syrup {
  float thickness = 2;

  MOTE_HD void operator()(mote::sim::Pull& pull) const { pull.drag += thickness; }

  static constexpr const char* kName = "syrup";
  static constexpr void describe(auto field) { field(&Syrup::thickness, Param{.key = "thickness"}); }
};

// Gives NaN to the left of the origin.
struct Careless {
  float gain = 1;

  MOTE_HD Vec3 operator()(const Motion& motion) const { return {0, gain * sqrtf(motion.position.x), 0}; }

  static constexpr const char* kName = "careless";
  static constexpr void describe(auto field) { field(&Careless::gain, Param{.key = "gain"}); }
};

// The device looks for `push` where the host has put `spare`.
struct Shifted {
#ifndef __CUDA_ARCH__
  float spare = 0.25F;
#endif
  float push = 1;

  MOTE_HD Vec3 operator()(const Motion& /*motion*/) const { return {push, 0, 0}; }

  static constexpr const char* kName = "shifted";
  static constexpr void describe(auto field) { field(&Shifted::push, Param{.key = "push"}); }
};

}  // namespace theirs
