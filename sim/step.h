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

struct Step {
  std::uint32_t* echo = nullptr;  // where to report the fields as received, if anywhere
  float4* positions = nullptr;
  float4* velocities = nullptr;
  std::uint32_t first_slot = 0;
  std::uint32_t slots = 0;
  std::uint32_t steps = 0;  // from the state in memory to the last whole step
  float step_seconds = 0;
  Ticks tail = 0;  // how far the time asked for lies beyond that step
  Ring ring;
  Spawn spawn;
  Dynamics dynamics;

  MOTE_HD void operator()(std::uint32_t index) const {
    if (index == 0) report();
    update(index, dynamics.uniform(step_seconds));
  }

  MOTE_HD void report() const {
    if (echo != nullptr) write_echo(*this, echo);
  }

  MOTE_HD void update(std::uint32_t index, const Dynamics::Uniform& whole_step) const {
    const Particle particle = advanced(index, whole_step);
    positions[index] = particle.position_age;
    velocities[index] = particle.velocity_lifetime;
  }

  [[nodiscard]] MOTE_HD Particle advanced(std::uint32_t index, const Dynamics::Uniform& whole_step) const {
    const std::uint32_t rank = ring.rank_of(first_slot + index);
    const float age = ring.age_seconds(rank);
    Motion motion;
    float lifetime = 0;
    std::uint32_t steps_left = steps;
    float tail_seconds = step_fraction(tail) * step_seconds;

    if (rank >= ring.fresh) {
      const Particle stored{positions[index], velocities[index]};
      motion = stored.motion();
      lifetime = stored.lifetime();
      if (age >= lifetime) return {};
    } else {
      lifetime = spawn.lifetime_of(ring.birth_number(rank));
      if (rank >= ring.born || age >= lifetime) return {};
      motion = pushed_out(dynamics.colliders, spawn(ring.birth_number(rank)));
      // It is born inside a step, and flies the rest of that step first.
      Ticks lived = ring.age(rank) - tail;
      if (lived < 0) {
        lived += tail;
        tail_seconds = 0;
      }
      motion = dynamics.advance(motion, dynamics.uniform(step_fraction(lived) * step_seconds));
      steps_left = static_cast<std::uint32_t>(whole_steps(lived));
    }

    MOTE_NO_UNROLL
    for (; steps_left > 0; --steps_left) motion = dynamics.advance(motion, whole_step);
    if (tail_seconds > 0) motion = dynamics.advance(motion, dynamics.uniform(tail_seconds));
    return Particle::from(motion, age, lifetime);
  }

  static constexpr const char* kName = "step";
  static constexpr void describe(auto field) {
    field(&Step::echo, Param{.key = "echo"});
    field(&Step::positions, Param{.key = "positions"});
    field(&Step::velocities, Param{.key = "velocities"});
    field(&Step::first_slot, Param{.key = "first_slot"});
    field(&Step::slots, Param{.key = "slots"});
    field(&Step::steps, Param{.key = "steps"});
    field(&Step::step_seconds, Param{.key = "step_seconds"});
    field(&Step::tail, Param{.key = "tail"});
    field(&Step::ring, Param{.key = "ring"});
    field(&Step::spawn, Param{.key = "spawn"});
    field(&Step::dynamics, Param{.key = "dynamics"});
  }
};

static_assert(std::is_trivially_copyable_v<Step>, "a launch copies the functor's bytes");
static_assert(sizeof(Step) <= 4000, "a kernel's parameters, Thrust's included, must fit in 4 KiB");

}  // namespace mote::sim
