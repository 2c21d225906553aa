// The functor that Thrust launches: it brings one slot of one emitter to a given time, in one pass.
//
// Playing and seeking are the same code. A particle that is in memory continues from there; any other is
// born and runs its whole life so far in registers.
#pragma once

#include "sim/echo.h"
#include "sim/journey.h"

namespace mote::sim {

struct Step : Sweep {
  Dynamics dynamics;

  static constexpr void describe(auto field) {
    Sweep::describe(field);
    field(&Step::dynamics, Param{.key = "dynamics"});
  }
};

static_assert(std::is_trivially_copyable_v<Step>, "a launch copies the functor's bytes");
static_assert(sizeof(Step) <= 4000, "a kernel's parameters, Thrust's included, must fit in 4 KiB");
static_assert(Reel<Solid>::kEchoed * (sizeof(AnyForce) + sizeof(Solid)) + 512 <= kEchoSpareBytes);

// The plain tier's particle of this rank, once it has flown the step that it is born in.
MOTE_HD Flight plain_newborn(const Sweep& sweep, const Dynamics& dynamics, std::uint32_t rank, float age) {
  const std::uint64_t birth = sweep.ring.birth_number(rank);
  const float lifetime = sweep.spawn.lifetime_of(birth);
  if (rank >= sweep.ring.born || age >= lifetime) return {};
  const Flight flight = sweep.since(rank);
  const Motion start = pushed_out(dynamics.planes, sweep.spawn(birth));
  return {dynamics.advance(start, sweep.pace.pull, glide_for(sweep.pace.pull.drag, flight.lead)), age,
          lifetime, flight.steps, flight.takes_tail};
}

// `stored` is what the slot holds. It is not used for a particle that is yet to be born into it.
template <Tier kTier>
MOTE_HD Particle advanced(const Sweep& sweep, const Dynamics& dynamics, std::uint32_t index,
                          const Particle& stored) {
  if constexpr (kTier != Tier::plain) {
    return Journey<kTier>(sweep, dynamics, index, stored).finished();
  } else {
    const auto& [pull, glide] = sweep.pace;
    const std::uint32_t rank = sweep.rank_at(index);
    const float age = sweep.ring.age_seconds(rank);
    if (rank >= sweep.ring.fresh && sweep.steps == 1 &&
        sweep.tail_seconds == 0) {  // playing, which is worth a short cut
      const Flight flight = sweep.from_memory(stored, age);
      return flight.lifetime == 0
                 ? Particle{}
                 : Particle::from(dynamics.advance(flight.motion, pull, glide), age, flight.lifetime);
    }
    const Flight flight =
        rank < sweep.ring.fresh ? plain_newborn(sweep, dynamics, rank, age) : sweep.from_memory(stored, age);
    if (flight.lifetime == 0) return {};
    Motion motion = dynamics.advance(flight.motion, pull, glide, flight.steps);
    if (flight.takes_tail) motion = dynamics.advance(motion, pull, glide_for(pull.drag, sweep.tail_seconds));
    return Particle::from(motion, age, flight.lifetime);
  }
}

// Calls use(std::integral_constant) with `tier`, for a caller that has a kernel for each.
template <class Use>
void with_tier(Tier tier, Use use) {
  if (tier == Tier::plain) return use(std::integral_constant<Tier, Tier::plain>{});
  if (tier == Tier::fields) return use(std::integral_constant<Tier, Tier::fields>{});
  use(std::integral_constant<Tier, Tier::full>{});
}

// One slot, worked out on the host from its birth: what any back end's result can be checked against.
Particle replayed(const Step& step, std::uint32_t index);

}  // namespace mote::sim
