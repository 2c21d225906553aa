// advanced() for the CPU's vector units, with the same functors and the same bits.
//
// A compiler cannot vectorise a loop over particles that holds a loop over colliders, so this turns the two
// inside out: each functor is applied to a whole batch in turn. Births take the scalar path.
#pragma once

#include <algorithm>

#include "sim/cpu_effects.h"

namespace mote::sim {

constexpr std::uint32_t kBlockSlots = 32 * kBatchSlots;

class Batch {
 public:
  Batch(const Step& step, std::uint32_t first)
      : step_(step), first_(first), size_(std::min(kBatchSlots, step.slots - first)) {
    const std::uint32_t most_steps = load();
    // The next batch arrives while this one is worked on.
    for (std::size_t line = 0; line < kBatchSlots; line += 4) step_.prefetch_at(first_ + kBatchSlots + line);
    take_whole_steps(most_steps);
    if (step_.tail_seconds > 0)
      advance({step_.last_step, 0, step_.tail_seconds},
              [&](std::size_t lane) { return takes_tail_[lane] != 0; });
    if (step_.tints != nullptr && has_ranks_below(step_.untinted)) refresh_tints(step_, first_, size_);
  }

  template <class Work>
  void for_each_lane(Work work) const {
    sim::for_each_lane(size_, work);
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::uint32_t index(std::size_t lane) const {
    return first_ + static_cast<std::uint32_t>(lane);
  }
  [[nodiscard]] const Vec3Lanes& positions() const { return motion_.position; }
  [[nodiscard]] Particle operator[](std::size_t lane) const {
    return Particle::from(motion_[lane], age_[lane], lifetime_[lane]);
  }

  void store() const {
    for_each_lane([&](std::size_t lane) { step_.store(first_ + lane, (*this)[lane]); });
  }

 private:
  void begin(std::size_t lane, const Flight& flight) {
    const bool held = flight.lifetime != 0;
    motion_.set(lane, pick(held, flight.motion, {}));
    age_[lane] = held ? flight.age : 0;
    lifetime_[lane] = flight.lifetime;
    steps_[lane] = held ? flight.steps : 0;
    takes_tail_[lane] = held && flight.takes_tail ? 1 : 0;
  }

  template <class Dies>
  void empty_where(Dies dies) {
    for_each_lane([&](std::size_t lane) {
      begin(lane, {motion_[lane], age_[lane], dies(lane) ? 0 : lifetime_[lane], steps_[lane],
                   takes_tail_[lane] != 0});
    });
  }

  // Ranks fall along the slots, and start again from the top after the newest.
  [[nodiscard]] bool has_ranks_below(std::uint32_t end) const {
    const std::uint32_t first_rank = step_.rank_at(first_);
    return first_rank < size_ - 1 || first_rank - (size_ - 1) < end;
  }

  // Returns the most steps that any lane has to take.
  std::uint32_t load() {
    if (step_.ring.group == 1 && !step_.are_children()) {
      for_each_lane([&](std::size_t lane) {
        begin(lane, step_.from_memory(step_.load(first_ + lane),
                                      step_.ring.age_seconds(step_.rank_at(index(lane)))));
      });
    } else {
      load_groups();
    }
    if (!has_ranks_below(step_.ring.fresh) && !step_.are_children()) return step_.steps;

    std::uint32_t most_steps = 0;
    for (std::size_t lane = 0; lane < size_; ++lane) {
      const std::uint32_t rank = step_.rank_at(index(lane));
      if (rank < step_.ring.fresh && step_.tier == Tier::plain) {
        begin(lane, plain_newborn(step_, step_.dynamics, rank, step_.ring.age_seconds(rank)));
      } else if (rank < step_.ring.fresh || lifetime_[lane] < 0) {
        begin(lane, waits_with_sibling(lane) ? Flight{motion_[lane - 1], age_[lane - 1], lifetime_[lane - 1]}
                                             : set_out(step_, index(lane)));
      }
      most_steps = std::max(most_steps, steps_[lane]);
    }
    return most_steps;
  }

  void load_groups() {
    for (std::size_t lane = 0; lane < size_; ++lane) {
      const float age = step_.ring.age_seconds(step_.ring.moment_of(step_.rank_at(index(lane))));
      const Particle stored = step_.load(first_ + lane);
      begin(lane,
            step_.are_children() ? step_.child_from_memory(stored, age) : step_.from_memory(stored, age));
    }
  }

  // Children of one parent hold the same ancestor until they are born, so only the first need fly it.
  [[nodiscard]] bool waits_with_sibling(std::size_t lane) const {
    if (lane == 0 || lifetime_[lane - 1] >= 0) return false;
    return (step_.first_slot + index(lane)) % step_.lineage[step_.lineage.count - 2].descendants != 0;
  }

  // Swaps the lanes that have steps to take to the front, notes where each came from, and counts them.
  std::size_t pack_travellers(Lanes<std::uint32_t>& homes) {
    std::size_t count = 0;
    for (std::uint32_t lane = 0; lane < size_; ++lane) {
      if (steps_[lane] == 0) continue;
      homes[count] = lane;
      swap_lanes(count++, lane);
    }
    return count;
  }

  void swap_lanes(std::size_t a, std::size_t b) {
    const Motion motion = motion_[a];
    motion_.set(a, motion_[b]);
    motion_.set(b, motion);
    std::swap(age_[a], age_[b]);
    std::swap(lifetime_[a], lifetime_[b]);
    std::swap(steps_[a], steps_[b]);
    std::swap(takes_tail_[a], takes_tail_[b]);
  }

  void take_whole_steps(std::uint32_t most_steps) {
    // Where lifetimes differ, most of the oldest slots are empty. A long seek leaves them out of its vectors.
    constexpr std::uint32_t kWorthPacking = 8;
    const std::uint32_t all = size_;
    Lanes<std::uint32_t> homes;
    std::size_t packed = 0;
    if (most_steps >= kWorthPacking) {
      packed = pack_travellers(homes);
      size_ = std::min(all, static_cast<std::uint32_t>(in_whole_vectors(packed)));
    }
    // All lanes end together, so that they are at the same time in each turn, and meet the same fields.
    for (std::uint32_t left = most_steps; left > 0; --left) {
      advance({step_.last_step - left, 0, step_.pace.glide.seconds},
              [&](std::size_t lane) { return steps_[lane] >= left; });
    }
    size_ = all;
    while (packed-- > 0) swap_lanes(packed, homes[packed]);
  }

  template <class IsMoving>
  void advance(const Leg leg, IsMoving is_moving) {
    const Dynamics& dynamics = step_.dynamics;
    const Pull uniform = step_.pace.pull;
    Vec3Lanes acceleration;
    for_each_lane([&](std::size_t lane) { acceleration.set(lane, uniform.acceleration); });
    const float drag =
        dynamics.fields.count == 0 ? uniform.drag : add_fields(step_, leg, motion_, size_, acceleration);
    const Glide glide = step_.pace.glide_with(drag, leg.seconds);

    MotionLanes end;
    Lanes<std::int32_t> moving;
    for_each_lane(
        [&](std::size_t lane) { end.set(lane, fly(motion_[lane], {acceleration[lane], drag}, glide)); });
    for_each_lane([&](std::size_t lane) { moving[lane] = is_moving(lane) ? 1 : 0; });
    const FlightLanes flights{motion_, acceleration, moving, size_};
    resolve_contacts(dynamics.planes, flights, drag, leg.seconds, end);
    if (dynamics.solids.count > 0) {
      const Lanes<std::int32_t> killed =
          resolve_solids(dynamics.solids.at(leg.step), leg, flights, drag, end);
      empty_where([&](std::size_t lane) { return killed[lane] != 0; });
    }
    for_each_lane(
        [&](std::size_t lane) { motion_.set(lane, pick(is_moving(lane), end[lane], motion_[lane])); });
    if (step_.are_children()) {
      for_each_lane([&](std::size_t lane) { age_[lane] += is_moving(lane) ? leg.seconds : 0; });
      empty_where([&](std::size_t lane) { return moving[lane] != 0 && age_[lane] >= lifetime_[lane]; });
    }
  }

  const Step& step_;
  std::uint32_t first_;
  std::uint32_t size_;
  MotionLanes motion_;
  Lanes<float> age_;
  Lanes<float> lifetime_;
  Lanes<std::uint32_t> steps_;
  Lanes<std::uint32_t> takes_tail_;
};

// Calls use(batch) for each batch of the block that starts at index `first`, once it has been advanced.
template <class Use>
void for_each_batch(const Step& shared, std::uint32_t first, Use use) {
  const Step step = shared;  // a local cannot alias the particles, so its fields stay in registers
  const std::uint32_t last = std::min(first + kBlockSlots, step.slots);
  for (; first < last; first += kBatchSlots) use(Batch(step, first));
}

}  // namespace mote::sim
