// A data member that only the device's pass of nvcc sees.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::arch_only_member {

namespace broken {
// [broken]
struct Jet {
#ifdef __CUDA_ARCH__
  int lane;  // scratch, for device code only
#endif
  float speed;
  float spread;
};
// [end]
}  // namespace broken

namespace fixed {
// [fixed]
struct Jet {
  int lane;  // scratch; the host ignores it
  float speed;
  float spread;
};
// [end]
}  // namespace fixed

struct Fields {
  template <class Jet, class Read>
  MOTE_HD static void visit(const Jet& value, Read& read) {
    MOTE_READ(speed), MOTE_READ(spread);
  }
};

}  // namespace mote::lessons::inline MOTE_SIDE::arch_only_member
