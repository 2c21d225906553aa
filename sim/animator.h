// Mote's motion for a program that has its own memory, and draws or uses the particles itself.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/simulation.h"

namespace mote::sim {

// Some of one emitter's slots. A slot is alive while its age is below its lifetime.
struct ParticleSpan {
  std::size_t emitter;  // its index in the world
  const float4* position_age;
  const float4* velocity_lifetime;
  std::uint32_t slots;
};

class Animator {
 public:
  // Throws BadInput with all that is wrong in `world`. `backend` must outlive the animator.
  Animator(Backend& backend, const World& world);

  // What advance() needs.
  [[nodiscard]] std::size_t bytes() const;

  // Queues the work that brings the particles to that time, in the back end's `memory`. Given the same memory
  // as last time, it carries on from what it left there. An emitter has one span, unless the world has more
  // than 2^30 slots.
  std::vector<ParticleSpan> advance(std::span<std::byte> memory, double seconds);

 private:
  Backend& backend_;
  Simulation simulation_;
  std::int64_t steps_per_second_;
  const std::byte* last_memory_ = nullptr;
};

}  // namespace mote::sim
