// What lets one functor source compile under nvcc and under a plain host compiler.
#pragma once

#ifdef __CUDACC__
#define MOTE_HD __host__ __device__ __forceinline__
#else
#define MOTE_HD inline
#endif

// For long code that is seldom reached, so that a kernel has one copy of it and keeps its registers. Its
// arguments must be values or lie in global memory: taking the address of a functor's member moves the whole
// functor to each thread's local memory.
#ifdef __CUDACC__
#define MOTE_APART __host__ __device__ __noinline__ inline
#else
#define MOTE_APART inline
#endif

// Keeps a loop with a run-time count as one copy. nvcc would otherwise unroll it four times.
#ifdef __CUDA_ARCH__
#define MOTE_NO_UNROLL _Pragma("unroll 1")
#else
#define MOTE_NO_UNROLL
#endif

#ifdef __CUDACC__
#define MOTE_UNROLL
#else
#define MOTE_UNROLL _Pragma("GCC unroll 16")
#endif

#if MOTE_HAS_CUDA
#include <vector_types.h>
#else
struct alignas(16) float4 {  // NOLINT(readability-identifier-naming): CUDA's name
  float x, y, z, w;
};
#endif

namespace mote::sim {

// For data that passes through once. On the device, it then leaves the L2 cache to the point image.
MOTE_HD float4 load_streaming(const float4* source) {
#ifdef __CUDA_ARCH__
  return __ldcs(source);
#else
  return {source->x, source->y, source->z, source->w};
#endif
}

MOTE_HD void store_streaming(float4* target, float4 value) {
#ifdef __CUDA_ARCH__
  __stcs(target, value);
#else
  // Float by float, since a copy of the whole does not vectorise.
  target->x = value.x;
  target->y = value.y;
  target->z = value.z;
  target->w = value.w;
#endif
}

// Starts a load into the cache. An address out of bounds is harmless.
MOTE_HD void prefetch(const float4* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#else
  __builtin_prefetch(address);
#endif
}

}  // namespace mote::sim

static_assert(sizeof(float4) == 16, "a vertex attribute reads four packed floats");
static_assert(alignof(float4) == 16, "the device moves a float4 with one aligned load");
