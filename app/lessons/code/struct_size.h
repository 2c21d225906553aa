// A float4 that follows 36 bytes of float3.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::struct_size {

// clang-format off
// NOLINTBEGIN(readability-identifier-naming): CUDA's name
// [both]
#ifndef __CUDACC__  // aligned to 4, as in 2008
struct float4 { float x, y, z, w; };
#endif
// [end]
// NOLINTEND(readability-identifier-naming)

namespace broken {
// [broken]
struct alignas(16) Emitter {
  float3 origin, axis, spread;
  float4 tint;
  float* ages;
  int count;
  float *sizes, *masses;
  int flags;
};
// [end]
}

namespace fixed {
// [fixed]
struct alignas(16) Emitter {
  float3 origin, axis, spread;
  alignas(16) float4 tint;
  float* ages;
  int count;
  float *sizes, *masses;
  int flags;
};
// [end]
}
// clang-format on

struct Fields {
  template <class Emitter, class Read>
  MOTE_HD static void visit(const Emitter& value, Read& read) {
    MOTE_READ(axis.x), MOTE_READ(axis.y), MOTE_READ(axis.z);
    MOTE_READ(tint.x), MOTE_READ(tint.y), MOTE_READ(tint.z), MOTE_READ(tint.w);
    MOTE_READ(count), MOTE_READ(flags);
  }
};

}  // namespace mote::lessons::inline MOTE_SIDE::struct_size
