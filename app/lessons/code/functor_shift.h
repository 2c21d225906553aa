// A functor that holds a float4, inside a closure like the one that Thrust launches.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::functor_shift {

// clang-format off
// NOLINTBEGIN(readability-identifier-naming): CUDA's name
// [both]
#ifndef __CUDACC__  // aligned to 4, as on Win32
struct float4 { float x, y, z, w; };
#endif
// [end]
// NOLINTEND(readability-identifier-naming)

namespace broken {
// [broken]
struct Step {
  float4 unused;
  float x, y, z, w;
};
struct Closure {  // as Thrust's, on 32 bits
  uint32_t positions, velocities, count;
  Step step;
};
// [end]
}

namespace fixed {
// [fixed]
struct Step {
  alignas(16) float4 unused;
  float x, y, z, w;
};
struct Closure {  // as Thrust's, on 32 bits
  uint32_t positions, velocities, count;
  Step step;
};
// [end]
}
// clang-format on

struct Fields {
  template <class Closure, class Read>
  MOTE_HD static void visit(const Closure& value, Read& read) {
    MOTE_READ(step.x), MOTE_READ(step.y), MOTE_READ(step.z), MOTE_READ(step.w), MOTE_READ(count);
  }
};

}  // namespace mote::lessons::inline MOTE_SIDE::functor_shift
