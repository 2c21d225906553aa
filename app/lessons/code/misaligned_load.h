// A sum that loads four floats at a time, from wherever it is told to start.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::misaligned_load {

// clang-format off
// [both]
// The launch passes at = buffer + kFirst
constexpr int kFirst = 1, kCount = 8;

// [end]

#ifdef __CUDACC__
__device__ inline float total(float4 four) { return four.x + four.y + four.z + four.w; }

namespace broken {
// [broken]
static __global__ void add(const float* at, float* sum) {
  const float* end = at + kCount;
  // Four at a time, from the very first
  for (; at + 4 <= end; at += 4)
    *sum += total(*reinterpret_cast<const float4*>(at));
  while (at < end) *sum += *at++;
}
// [end]
}

namespace fixed {
// [fixed]
static __global__ void add(const float* at, float* sum) {
  const float* end = at + kCount;
  while (at < end && uintptr_t(at) % 16) *sum += *at++;
  for (; at + 4 <= end; at += 4)
    *sum += total(*reinterpret_cast<const float4*>(at));
  while (at < end) *sum += *at++;
}
// [end]
}
#endif
// clang-format on

}  // namespace mote::lessons::inline MOTE_SIDE::misaligned_load
