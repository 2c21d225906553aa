// Free flight under a constant acceleration and linear drag, solved exactly, so that the path does not
// depend on the step rate.
#pragma once

#include "sim/param.h"

namespace mote::sim {

struct Motion {
  Vec3 position;
  Vec3 velocity;
};

// What the forces add up to: dv/dt = acceleration - drag * v.
struct Pull {
  Vec3 acceleration;
  float drag = 0;

  static constexpr const char* kName = "pull";
  static constexpr void describe(auto field) {
    field(&Pull::acceleration, Param{.key = "acceleration"});
    field(&Pull::drag, Param{.key = "drag"});
  }
};

// The solution's coefficients for one duration t. With x = drag * t:
struct Glide {
  float seconds = 0;
  float velocity_gain = 0;  // t (1 - e^-x) / x
  float mean_gain = 0;      // t (x - 1 + e^-x) / x^2, which gives the mean velocity over t

  static constexpr const char* kName = "glide";
  static constexpr void describe(auto field) {
    field(&Glide::seconds, Param{.key = "seconds"});
    field(&Glide::velocity_gain, Param{.key = "velocity_gain"});
    field(&Glide::mean_gain, Param{.key = "mean_gain"});
  }
};

// It has no loop of unknown length, so that the CPU can vectorise it.
MOTE_HD Glide glide_for(float drag, float seconds) {
  // The closed forms cancel badly for small x, so sum their series there, and reach larger x by doubling.
  constexpr float kSmall = 0.25F;
  constexpr float kLarge = 32;  // e^-x is lost in rounding from here on
  const float whole = drag * seconds;
  float x = whole > kSmall ? lesser(whole, kLarge) * (kSmall / kLarge) : whole;
  float second = mad(
      x, mad(x, mad(x, mad(x, mad(x, -1.0F / 5040, 1.0F / 720), -1.0F / 120), 1.0F / 24), -1.0F / 6), 0.5F);
  float first = mad(-x, second, 1);
  if (whole > kSmall) {
    MOTE_UNROLL
    for (int doubling = 0; doubling < 7; ++doubling) {
      second = mad(first, first, 2 * second) * 0.25F;
      first *= mad(-0.5F * x, first, 1);
      x *= 2;
    }
    if (whole > kLarge) {
      first = quick_quotient(1, whole);
      second = (1 - first) * first;
    }
  }
  return {seconds, first * seconds, second * seconds};
}

MOTE_HD Motion fly(const Motion& from, const Pull& pull, const Glide& glide) {
  const Vec3 net = mad(from.velocity, -pull.drag, pull.acceleration);
  return {mad(mad(net, glide.mean_gain, from.velocity), glide.seconds, from.position),
          mad(net, glide.velocity_gain, from.velocity)};
}

MOTE_HD Motion fly(const Motion& from, const Pull& pull, float seconds) {
  return fly(from, pull, glide_for(pull.drag, seconds));
}

}  // namespace mote::sim
