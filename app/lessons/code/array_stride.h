// Eight float4 and 19 floats, copied to the device as an array.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::array_stride {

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
struct Emitter {
  float4 position, velocity, color;
  float4 path[5];
  float sizes[19];
};
// [end]
}

namespace fixed {
// [fixed]
struct alignas(16) Emitter {
  float4 position, velocity, color;
  float4 path[5];
  float sizes[19];
};
// [end]
}
// clang-format on

// [both]
constexpr int kEmitters = 3;  // sent in one copy
// [end]

struct Fields {
  template <class Emitter, class Read>
  MOTE_HD static void visit(const Emitter& value, Read& read) {
    MOTE_READ(position.x), MOTE_READ(position.y), MOTE_READ(position.z);
    MOTE_READ(velocity.x), MOTE_READ(velocity.y), MOTE_READ(velocity.z);
    MOTE_READ(color.x), MOTE_READ(color.y), MOTE_READ(color.z);
  }
};

}  // namespace mote::lessons::inline MOTE_SIDE::array_stride
