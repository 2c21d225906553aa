// A particle's state, and how it lies in memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/motion.h"

namespace mote::sim {

// An empty slot is all zeros. One that waits for a child holds an ancestor, with a lifetime below zero.
struct Particle {
  float4 position_age;
  float4 velocity_lifetime;

  [[nodiscard]] MOTE_HD float age() const { return position_age.w; }
  [[nodiscard]] MOTE_HD float lifetime() const { return velocity_lifetime.w; }
  [[nodiscard]] MOTE_HD bool alive() const { return age() < lifetime(); }

  [[nodiscard]] MOTE_HD Motion motion() const {
    return {{position_age.x, position_age.y, position_age.z},
            {velocity_lifetime.x, velocity_lifetime.y, velocity_lifetime.z}};
  }

  MOTE_HD static Particle from(const Motion& motion, float age, float lifetime) {
    return {{motion.position.x, motion.position.y, motion.position.z, age},
            {motion.velocity.x, motion.velocity.y, motion.velocity.z, lifetime}};
  }
};

constexpr std::size_t kBytesPerSlot = sizeof(Particle);

// Slots are kept in pages, each an array of position_age followed by an array of velocity_lifetime, and then
// the tints of the emitters that have them.
struct Paging {
  std::uint32_t slots_per_page;
  // Contacts take many registers, which leaves a GPU few threads to wait for memory. So each fetches the
  // particle this far ahead into the L2 cache, unless it is 0.
  std::uint32_t prefetch_slots;
};

constexpr Paging kPlainMemory{1U << 30U, 1U << 15U};
// 1 GiB, because GL drivers misbehave with buffers from 2 GiB up. Prefetching from these is slower than not.
constexpr Paging kVertexBuffers{1U << 25U, 0};

// The part of one emitter's ring that lies in one page.
struct Segment {
  std::size_t emitter;
  std::size_t page;
  std::uint32_t first_slot;  // in the emitter's ring
  std::uint32_t slots;
  std::uint32_t positions;  // where each array starts, in float4s from the start of the page
  std::uint32_t velocities;
  std::uint32_t tints;  // 0 if the emitter has none
};

}  // namespace mote::sim
