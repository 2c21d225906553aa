#pragma once

#include "sim/motion.h"
#include "sim/param.h"

namespace mote::sim {

struct Gravity {
  Vec3 acceleration{0, -9.81F, 0};

  MOTE_HD void operator()(Pull& pull) const { pull.acceleration = pull.acceleration + acceleration; }

  bool operator==(const Gravity&) const = default;
  static constexpr const char* kName = "gravity";
  static constexpr void describe(auto field) {
    field(&Gravity::acceleration, Param{.key = "acceleration",
                                        .unit = "m/s²",
                                        .valid = {-1e6, 1e6},
                                        .slider = {-20, 20},
                                        .help = "The same pull on every particle, wherever it is."});
  }
};

}  // namespace mote::sim
