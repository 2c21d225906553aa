#pragma once

#include "sim/motion.h"

namespace mote::sim {

struct Wind {
  Vec3 velocity{2, 0, 0};
  float grip = 1;

  MOTE_HD void operator()(Pull& pull) const {
    pull = {mad(velocity, grip, pull.acceleration), pull.drag + grip};
  }

  bool operator==(const Wind&) const = default;
  static constexpr const char* kName = "wind";
  static constexpr void describe(auto field) {
    field(&Wind::velocity, Param{.key = "velocity",
                                 .unit = "m/s",
                                 .valid = {-1e6, 1e6},
                                 .slider = {-20, 20},
                                 .help = "How the air moves."});
    field(&Wind::grip,
          Param{.key = "grip",
                .unit = "1/s",
                .valid = {0, 1e4},
                .slider = {0, 5},
                .help = "How quickly particles take on that velocity. It is drag in moving air."});
  }
};

}  // namespace mote::sim
