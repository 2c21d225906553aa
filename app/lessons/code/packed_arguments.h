// A kernel whose arguments are packed by a format of Python's struct module, as PyCUDA does.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::packed_arguments {

// clang-format off
namespace broken {
#ifdef __CUDACC__
// [broken]
static __global__ void fill(int4* out, int4 value) {
  *out = value;
}

// [end]
#endif
// [broken]
// A pointer, then 16 raw bytes
constexpr auto kFormat = "P16s";
// [end]
}

namespace fixed {
#ifdef __CUDACC__
// [fixed]
static __global__ void fill(int4* out, int4 value) {
  *out = value;
}

// [end]
#endif
// [fixed]
// A pointer, 8 bytes of padding, then 16 raw bytes
constexpr auto kFormat = "P8x16s";
// [end]
}
// clang-format on

}  // namespace mote::lessons::inline MOTE_SIDE::packed_arguments
