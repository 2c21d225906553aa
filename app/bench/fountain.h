// The benchmark's workload, as numbers that Mote's scene and the usual implementation share.
#pragma once

#include <cstdint>

#include "sim/vec3.h"

namespace mote::app {

// A cone jet over a floor, in the steady state.
struct Fountain {
  static constexpr int kStepsPerSecond = 60;
  static constexpr float kNozzleHeight = 0.1F;
  static constexpr float kSpreadDegrees = 24;
  static constexpr float kSlowest = 6;
  static constexpr float kFastest = 9;
  static constexpr float kGravity = -9.81F;
  static constexpr float kDrag = 0.1F;
  static constexpr float kRestitution = 0.5F;

  // The camera looks at a point above the nozzle, from above.
  static constexpr float kTargetHeight = 1.5F;
  static constexpr float kPitchDegrees = 20;
  static constexpr float kFocalOverHeight = 1100.0F / 1080;
  // Linear light, by age.
  static constexpr sim::Vec3 kYoung{1, 0.6F, 0.2F};
  static constexpr sim::Vec3 kOld{0.3F, 0.3F, 0.9F};

  // Three octaves of curl noise, where there is any.
  static constexpr int kOctaves = 3;
  static constexpr float kSwirlStrength = 6;
  static constexpr float kSwirlSize = 3;

  std::uint64_t particles = 0;  // alive
  float shortest_life = 3;
  float longest_life = 3;
  std::uint64_t emitters = 1;  // that share them in Mote; the usual way has no such thing
  bool swirls = false;
};

struct Shot {
  static constexpr float kNear = 14;
  static constexpr float kFar = 200;
  static constexpr float kDot = 5000;

  float distance = kNear;
  int width = 1920;
  int height = 1080;
};

}  // namespace mote::app
