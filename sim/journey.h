// One slot's way to the time asked for, leg by leg, in the tiers above the plain one.
//
// A child's slot first flies a copy of the parent, unseen, and turns into the child when the parent dies or
// collides. So no slot reads another, and a child is as free of order and of history as any particle.
#pragma once

#include "sim/sweep.h"

namespace mote::sim {

template <Tier kTier>
class Journey {
 public:
  // `stored` is what the slot holds. It is not used for a particle that is yet to be born into it.
  MOTE_HD Journey(const Sweep& sweep, const Dynamics& dynamics, std::uint32_t index, const Particle& stored)
      : sweep_(sweep), dynamics_(dynamics), rank_(sweep.rank_at(index)) {
    const std::uint32_t moment = sweep.ring.moment_of(rank_);
    const float age = sweep.ring.age_seconds(moment);
    if (rank_ < sweep.ring.fresh) {
      if (rank_ < sweep.ring.born && age < sweep.longest_life) begin(moment, age);
    } else if (are_children()) {
      flight_ = sweep.child_from_memory(stored, age);
      generation_ =
          flight_.lifetime < 0 ? static_cast<std::uint32_t>(-1 - flight_.lifetime) : sweep.lineage.count - 1;
      if (is_ancestor()) flight_.lifetime = generation().source.spawn.lifetime_of(birth());
    } else {
      flight_ = sweep.from_memory(stored, age);
    }
  }

  [[nodiscard]] MOTE_HD bool has_arrived() const {
    return flight_.lifetime == 0 || (flight_.lead < 0 && flight_.steps == 0 && !flight_.takes_tail);
  }

  // Whether only whole steps and the tail are left, of a particle that stays what it is.
  [[nodiscard]] MOTE_HD bool is_under_way() const { return !is_ancestor() && flight_.lead < 0; }
  [[nodiscard]] MOTE_HD bool is_ancestor() const {
    return are_children() && generation_ + 1 < sweep_.lineage.count;
  }

  MOTE_HD void take_leg() {
    const Leg whole = sweep_.next_leg(flight_);
    if (flight_.lead >= 0) {
      flight_.lead = -1;
    } else if (flight_.steps > 0) {
      --flight_.steps;
    } else {
      flight_.takes_tail = false;
    }
    if constexpr (kTier == Tier::full) {
      take_in_full(whole);
    } else {
      flight_.motion = dynamics_.take<kTier>(whole, flight_.motion, sweep_.pace, false).motion;
    }
  }

  // In the form that is stored.
  [[nodiscard]] MOTE_HD Flight flight() const {
    Flight flight = flight_;
    if (flight.lifetime != 0 && is_ancestor()) flight.lifetime = -1 - static_cast<float>(generation_);
    return flight;
  }

  [[nodiscard]] MOTE_HD Particle finished() {
    MOTE_NO_UNROLL
    while (!has_arrived()) take_leg();
    return flight().particle();
  }

 private:
  [[nodiscard]] MOTE_HD bool are_children() const { return kTier == Tier::full && sweep_.are_children(); }
  [[nodiscard]] MOTE_HD const Generation& generation() const { return sweep_.lineage[generation_]; }

  [[nodiscard]] MOTE_HD std::uint64_t birth() const {
    const std::uint64_t own = sweep_.ring.birth_number(rank_);
    return is_ancestor() ? own / generation().descendants : own;
  }

  MOTE_HD void begin(std::uint32_t moment, float age) {
    const Source& source = generation().source;
    const std::uint64_t number = birth();
    if ((!are_children() && age >= source.spawn.lifetime_of(number)) || !source.happens(number)) return;
    flight_ = sweep_.since(moment);
    be_born(source.seconds_of(number), {});
    if (!are_children()) flight_.age = age;
  }

  MOTE_HD void be_born(double seconds, const Cradle& cradle) {
    const Generation& own = generation();
    const std::uint64_t number = birth();
    flight_.age = 0;
    flight_.lifetime = own.source.spawn.lifetime_of(number);
    flight_.motion = pushed_out(own.dynamics.planes, own.source(number, seconds, cradle));
    if constexpr (kTier == Tier::full) {
      const Leg leg = sweep_.next_leg(flight_);
      const SolidsAt solids{own.dynamics.solids.at(leg.step), leg.start};
      flight_.motion = born_among(solids, flight_.motion);
      if (is_inside(solids, flight_.motion.position)) flight_.lifetime = 0;  // there is no room for it
    }
  }

  MOTE_HD void take_in_full(const Leg& whole) {
    const Generation& own = generation();
    const bool dies = are_children() && flight_.age + whole.seconds >= flight_.lifetime;
    const Leg leg{whole.step, whole.start,
                  dies ? clamped(flight_.lifetime - flight_.age, 0, whole.seconds) : whole.seconds};
    const bool breeds_at_contact = is_ancestor() && own.breeds == Trigger::collision;
    const Outcome outcome =
        own.dynamics.template take<kTier>(leg, flight_.motion, own.pace, breeds_at_contact);
    flight_.motion = outcome.motion;
    if (are_children()) flight_.age += whole.seconds;
    if (!dies && !outcome.halted()) return;

    flight_.lifetime = 0;
    if (!is_ancestor() || (breeds_at_contact && !outcome.halted())) return;
    const float flown = leg.seconds - greater(outcome.unflown, 0);
    flight_.lead = whole.seconds - flown;
    ++generation_;
    be_born(fma(static_cast<double>(leg.step), own.dynamics.step_seconds, double{leg.start + flown}),
            {outcome.motion, breeds_at_contact ? outcome.normal : Vec3{0, 1, 0}});
  }

  const Sweep& sweep_;
  const Dynamics& dynamics_;
  std::uint32_t rank_;
  std::uint32_t generation_ = 0;
  Flight flight_;
};

}  // namespace mote::sim
