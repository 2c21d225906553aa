// The functor that Thrust launches: it brings one slot of one emitter to a given time, in one pass.
//
// Playing and seeking are the same code. A particle that is in memory continues from there; any other is
// born and runs its whole life so far in registers.
#pragma once

#include "sim/births.h"
#include "sim/dynamics.h"
#include "sim/echo.h"
#include "sim/particle.h"
#include "sim/spawn.h"

namespace mote::sim {

// A particle, and how far it has yet to go in this launch. Its lifetime is 0 if its slot is to be empty.
struct Flight {
  Motion motion;
  float lifetime = 0;
  std::uint32_t steps = 0;
  bool takes_tail = false;
};

// All of a Step but its forces and colliders, which the CUDA back end passes apart (see cuda_backend.cu).
struct Sweep {
  std::uint32_t* echo = nullptr;  // where to report the fields as received, if anywhere
  float4* positions = nullptr;
  float4* velocities = nullptr;
  std::uint32_t first_slot = 0;
  std::uint32_t slots = 0;
  std::uint32_t prefetch_slots = 0;
  std::uint32_t steps = 0;  // from the state in memory to the last whole step
  float tail_seconds = 0;
  Ticks tail = 0;  // how far the time asked for lies beyond that step
  Pull pull;       // the uniform forces and one whole step of them, worked out once on the host
  Glide glide;
  Ring ring;
  Spawn spawn;

  [[nodiscard]] MOTE_HD Particle advanced(std::uint32_t index, const Dynamics& dynamics) const {
    return advanced(index, rank_at(index) < ring.fresh ? Particle{} : load(index), dynamics);
  }

  // `stored` is what the slot holds. It is not used for a particle that is yet to be born into it.
  [[nodiscard]] MOTE_HD Particle advanced(std::uint32_t index, const Particle& stored,
                                          const Dynamics& dynamics) const {
    const std::uint32_t rank = rank_at(index);
    const float age = ring.age_seconds(rank);
    if (rank >= ring.fresh && steps == 1 && tail_seconds == 0) {  // playing, which is worth a short cut
      const Flight flight = from_memory(stored, age);
      return flight.lifetime == 0
                 ? Particle{}
                 : Particle::from(dynamics.advance(flight.motion, pull, glide), age, flight.lifetime);
    }
    const Flight flight = rank < ring.fresh ? from_birth(rank, age, dynamics) : from_memory(stored, age);
    if (flight.lifetime == 0) return {};
    Motion motion = dynamics.advance(flight.motion, pull, glide, flight.steps);
    if (flight.takes_tail) motion = dynamics.advance(motion, tail_seconds);
    return Particle::from(motion, age, flight.lifetime);
  }

  [[nodiscard]] MOTE_HD std::uint32_t rank_at(std::uint32_t index) const {
    return ring.rank_of(first_slot + index);
  }

  [[nodiscard]] MOTE_HD Flight from_memory(const Particle& stored, float age) const {
    return {stored.motion(), age < stored.lifetime() ? stored.lifetime() : 0, steps, tail_seconds > 0};
  }

  [[nodiscard]] MOTE_HD Flight from_birth(std::uint32_t rank, float age, const Dynamics& dynamics) const {
    const float lifetime = spawn.lifetime_of(ring.birth_number(rank));
    if (rank >= ring.born || age >= lifetime) return {};
    // It is born inside a step, and flies the rest of that step first. That step may be the tail.
    const bool born_in_tail = ring.age(rank) < tail;
    const Ticks lived = ring.age(rank) - (born_in_tail ? 0 : tail);
    const Motion start = pushed_out(dynamics.colliders, spawn(ring.birth_number(rank)));
    return {dynamics.advance(start, step_fraction(lived) * glide.seconds), lifetime,
            static_cast<std::uint32_t>(whole_steps(lived)), tail_seconds > 0 && !born_in_tail};
  }

  MOTE_HD void prefetch_at(std::size_t index) const {
    prefetch(positions + index);
    prefetch(velocities + index);
  }

  [[nodiscard]] MOTE_HD Particle load(std::size_t index) const {
    return {load_streaming(positions + index), load_streaming(velocities + index)};
  }

  MOTE_HD void store(std::size_t index, const Particle& particle) const {
    store_streaming(positions + index, particle.position_age);
    store_streaming(velocities + index, particle.velocity_lifetime);
  }

  static constexpr const char* kName = "step";
  static constexpr void describe(auto field) {
    field(&Sweep::echo, Param{.key = "echo"});
    field(&Sweep::positions, Param{.key = "positions"});
    field(&Sweep::velocities, Param{.key = "velocities"});
    field(&Sweep::first_slot, Param{.key = "first_slot"});
    field(&Sweep::slots, Param{.key = "slots"});
    field(&Sweep::prefetch_slots, Param{.key = "prefetch_slots"});
    field(&Sweep::steps, Param{.key = "steps"});
    field(&Sweep::tail_seconds, Param{.key = "tail_seconds"});
    field(&Sweep::tail, Param{.key = "tail"});
    field(&Sweep::pull, Param{.key = "pull"});
    field(&Sweep::glide, Param{.key = "glide"});
    field(&Sweep::ring, Param{.key = "ring"});
    field(&Sweep::spawn, Param{.key = "spawn"});
  }
};

struct Step : Sweep {
  Dynamics dynamics;

  static constexpr void describe(auto field) {
    Sweep::describe(field);
    field(&Step::dynamics, Param{.key = "dynamics"});
  }
};

static_assert(std::is_trivially_copyable_v<Step>, "a launch copies the functor's bytes");
static_assert(sizeof(Step) <= 4000, "a kernel's parameters, Thrust's included, must fit in 4 KiB");

}  // namespace mote::sim
