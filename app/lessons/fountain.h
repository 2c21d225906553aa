// Turns the values that arrived into particles.
#pragma once

#include <vector>

#include "sim/world.h"

namespace mote::lessons {

struct Jet {
  sim::Vec3 position{};
  sim::Vec3 velocity{0, 8, 0};
  float spread = 10;  // degrees
  sim::Vec3 color{1, 0.7F, 0.35F};
  float count = 5000;
};

// Jets under gravity, above a floor. Any number may be garbage, and is brought into range.
sim::World fountain_of(const std::vector<Jet>& jets);

}  // namespace mote::lessons
