#pragma once

#include "sim/motion.h"
#include "sim/param.h"

namespace mote::sim {

struct Drag {
  float coefficient = 0.1F;

  MOTE_HD void operator()(Pull& pull) const { pull.drag += coefficient; }

  bool operator==(const Drag&) const = default;
  static constexpr const char* kName = "drag";
  static constexpr void describe(auto field) {
    field(&Drag::coefficient,
          Param{.key = "coefficient",
                .unit = "1/s",
                .valid = {0, 1e4},
                .slider = {0, 5},
                .help = "Air resistance: after t seconds, exp(-coefficient * t) of the speed is left."});
  }
};

}  // namespace mote::sim
