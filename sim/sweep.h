// All of a Step but its forces and colliders, which the CUDA back end passes apart (see cuda_backend.cu).
#pragma once

#include "sim/dynamics.h"
#include "sim/particle.h"
#include "sim/ring.h"
#include "sim/source.h"

namespace mote::sim {

// A particle, and how far it has yet to go in this launch. Its lifetime is 0 if its slot is to be empty.
struct Flight {
  Motion motion;
  float age = 0;  // at the end; for children, so far
  float lifetime = 0;
  std::uint32_t steps = 0;
  bool takes_tail = false;
  float lead = -1;  // the seconds from its birth to the end of that step, if it has yet to fly them

  [[nodiscard]] MOTE_HD Particle particle() const {
    return lifetime == 0 ? Particle{} : Particle::from(motion, age, lifetime);
  }
};

// An emitter, or one of its ancestors.
struct Generation {
  Source source;
  Dynamics dynamics;
  Pace pace;
  std::uint64_t descendants = 1;    // in the last generation, for each particle of this one
  Trigger breeds = Trigger::death;  // when the next generation is born

  static constexpr const char* kName = "generation";
  static constexpr void describe(auto field) {
    field(&Generation::source, Param{.key = "source"});
    field(&Generation::dynamics, Param{.key = "dynamics"});
    field(&Generation::pace, Param{.key = "pace"});
    field(&Generation::descendants, Param{.key = "descendants"});
    field(&Generation::breeds, Param{.key = "breeds"});
  }
};

struct Sweep {
  std::uint32_t* echo = nullptr;  // where to report the fields as received, if anywhere
  float4* positions = nullptr;
  float4* velocities = nullptr;
  const float4* stored_positions = nullptr;  // the state to go on from: usually the same arrays
  const float4* stored_velocities = nullptr;
  Tint* tints = nullptr;       // one for each slot, if the emitter has them
  std::uint32_t untinted = 0;  // ranks below this do not have theirs yet
  std::uint32_t first_slot = 0;
  std::uint32_t slots = 0;
  std::uint32_t prefetch_slots = 0;
  std::int64_t last_step = 0;  // the last whole step
  std::uint32_t steps = 0;     // from the stored state to that
  float tail_seconds = 0;
  Ticks tail = 0;  // how far the time asked for lies beyond that step
  Pace pace;
  Ring ring;
  Spawn spawn;
  Tier tier = Tier::plain;    // the lowest that can do it
  float longest_life = 0;     // from the first ancestor's birth
  Table<Generation> lineage;  // the first ancestor first, and the emitter last

  [[nodiscard]] MOTE_HD bool are_children() const { return lineage.count > 1; }

  [[nodiscard]] MOTE_HD std::uint32_t rank_at(std::uint32_t index) const {
    return ring.rank_of(first_slot + index);
  }

  // `age` is the ring's.
  [[nodiscard]] MOTE_HD Flight from_memory(const Particle& stored, float age) const {
    return {stored.motion(), age, age < stored.lifetime() ? stored.lifetime() : 0, steps, tail_seconds > 0};
  }

  // The ring knows only the age of a child's first ancestor, so the child counts its own.
  [[nodiscard]] MOTE_HD Flight child_from_memory(const Particle& stored, float age) const {
    return {stored.motion(), stored.age(), age < longest_life ? stored.lifetime() : 0, steps,
            tail_seconds > 0};
  }

  // A particle is born inside a step, and flies the rest of that step first. That step may be the tail.
  [[nodiscard]] MOTE_HD Flight since(std::uint32_t moment) const {
    const bool born_in_tail = ring.age(moment) < tail;
    const Ticks lived = ring.age(moment) - (born_in_tail ? 0 : tail);
    return {{},
            0,
            0,
            static_cast<std::uint32_t>(whole_steps(lived)),
            tail_seconds > 0 && !born_in_tail,
            step_fraction(lived) * pace.glide.seconds};
  }

  // What `flight` has to fly next.
  [[nodiscard]] MOTE_HD Leg next_leg(const Flight& flight) const {
    const std::int64_t step = last_step - flight.steps;
    if (flight.lead < 0) return {step, 0, flight.steps > 0 ? pace.glide.seconds : tail_seconds};
    if (tail_seconds > 0 && !flight.takes_tail) return {step, tail_seconds - flight.lead, flight.lead};
    return {step - 1, pace.glide.seconds - flight.lead, flight.lead};
  }

  // Returns the slot's tint, and stores it if it is new.
  [[nodiscard]] MOTE_HD Tint refreshed_tint(std::uint32_t index) const {
    const std::uint32_t rank = rank_at(index);
    if (rank >= untinted) return tints[index];
    return tints[index] = lineage[lineage.count - 1].source.tint_of(ring.birth_number(rank));
  }

  MOTE_HD void prefetch_at(std::size_t index) const {
    prefetch(stored_positions + index);
    prefetch(stored_velocities + index);
  }

  [[nodiscard]] MOTE_HD Particle load(std::size_t index) const {
    return {load_streaming(stored_positions + index), load_streaming(stored_velocities + index)};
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
    field(&Sweep::stored_positions, Param{.key = "stored_positions"});
    field(&Sweep::stored_velocities, Param{.key = "stored_velocities"});
    field(&Sweep::tints, Param{.key = "tints"});
    field(&Sweep::untinted, Param{.key = "untinted"});
    field(&Sweep::first_slot, Param{.key = "first_slot"});
    field(&Sweep::slots, Param{.key = "slots"});
    field(&Sweep::prefetch_slots, Param{.key = "prefetch_slots"});
    field(&Sweep::last_step, Param{.key = "last_step"});
    field(&Sweep::steps, Param{.key = "steps"});
    field(&Sweep::tail_seconds, Param{.key = "tail_seconds"});
    field(&Sweep::tail, Param{.key = "tail"});
    field(&Sweep::pace, Param{.key = "pace"});
    field(&Sweep::ring, Param{.key = "ring"});
    field(&Sweep::spawn, Param{.key = "spawn"});
    field(&Sweep::tier, Param{.key = "tier"});
    field(&Sweep::longest_life, Param{.key = "longest_life"});
    field(&Sweep::lineage, Param{.key = "lineage"});
  }
};

}  // namespace mote::sim
