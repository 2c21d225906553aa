// The benchmark's workload, as numbers that Mote's scene and the usual implementation share.
#pragma once

#include <cstdint>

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

  std::uint64_t particles = 0;  // alive
  float shortest_life = 3;
  float longest_life = 3;
};

}  // namespace mote::app
