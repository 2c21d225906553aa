// A texture of bytes, made through the driver API. Only nvcc compiles this.
#pragma once

#include <cuda.h>

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::texture_read {

// clang-format off
namespace broken {
// [broken]
inline void describe(CUDA_TEXTURE_DESC& texture) {
  texture.filterMode = CU_TR_FILTER_MODE_POINT;
  texture.flags = 0;
}

// [end]
}

namespace fixed {
// [fixed]
inline void describe(CUDA_TEXTURE_DESC& texture) {
  texture.filterMode = CU_TR_FILTER_MODE_POINT;
  texture.flags = CU_TRSF_READ_AS_INTEGER;
}

// [end]
}

// [both]
static __global__ void fetch(cudaTextureObject_t bytes,
                             uint8_t* out) {
  const int i = threadIdx.x;
  out[i] = tex1Dfetch<uint8_t>(bytes, i);
}
// [end]
// clang-format on

}  // namespace mote::lessons::inline MOTE_SIDE::texture_read
