// A batch of values as one array for each float, which is the form that vector instructions want.
#pragma once

#include <array>
#include <cstdint>

#include "sim/motion.h"

// Compiles a function and all that it calls for each instruction set, to be chosen at run time. Scalar code
// needs a clone only for the fused multiply-add, which is otherwise a library call.
#if defined(__x86_64__) && !defined(__clang__)
#define MOTE_CLONES __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#define MOTE_SCALAR_CLONES __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define MOTE_CLONES __attribute__((flatten))
#define MOTE_SCALAR_CLONES __attribute__((flatten))
#endif

namespace mote::sim {

constexpr std::uint32_t kBatchSlots = 128;  // its arrays fit in the L1 cache

// Rounded up, so that a loop over them has no scalar remainder.
constexpr std::size_t in_whole_vectors(std::size_t lanes) {
  constexpr std::size_t kVector = 16;
  return (lanes + kVector - 1) / kVector * kVector;
}

// One cache line longer than it need be: a load waits for any store that is a multiple of 4 KiB away.
template <class T>
struct alignas(64) Lanes : std::array<T, kBatchSlots + 64 / sizeof(T)> {};

struct Vec3Lanes {
  Lanes<float> x, y, z;

  Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(std::size_t lane, Vec3 value) {
    x[lane] = value.x;
    y[lane] = value.y;
    z[lane] = value.z;
  }
};

struct MotionLanes {
  Vec3Lanes position, velocity;

  Motion operator[](std::size_t lane) const { return {position[lane], velocity[lane]}; }
  void set(std::size_t lane, const Motion& motion) {
    position.set(lane, motion.position);
    velocity.set(lane, motion.velocity);
  }
};

// The loop that is vectorised. `work` must have no loop of its own, and touch no other lane.
template <class Work>
void for_each_lane(std::size_t lanes, Work work) {
#pragma omp simd
  for (std::size_t lane = 0; lane < lanes; ++lane) work(lane);
}

inline Motion pick(bool first, const Motion& a, const Motion& b) {
  return {pick(first, a.position, b.position), pick(first, a.velocity, b.velocity)};
}

}  // namespace mote::sim
