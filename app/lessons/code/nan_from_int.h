// An int argument that reaches a float output. Here it is put there on purpose.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::nan_from_int {

// clang-format off
// [both]
constexpr auto kFormat = "PPii";
// [end]

namespace broken {
// [broken]
MOTE_HD float to_output(int sign) {
  float out;  // staged: the word lands here as it is
  memcpy(&out, &sign, 4);
  return out;
}
// [end]
}

namespace fixed {
// [fixed]
MOTE_HD float to_output(int sign) {
  return static_cast<float>(sign);
}
// [end]
}

#ifdef __CUDACC__
// [both]
template <float (*to_output)(int)>
__global__ void shuffle(float* src, float* dst,
                        int sign, int count) {
  dst[0] = to_output(sign);
  dst[1] = sign; dst[2] = count; dst[3] = *src;
}
// [end]
#endif
// clang-format on

}  // namespace mote::lessons::inline MOTE_SIDE::nan_from_int
