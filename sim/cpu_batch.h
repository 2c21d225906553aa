// Step::advanced() for the CPU's vector units, with the same functors and the same bits.
//
// A compiler cannot vectorise a loop over particles that holds a loop over colliders, so this turns the two
// inside out: each functor is applied to a whole batch in turn. Births take the scalar path.
#pragma once

#include <algorithm>

#include "sim/cpu_contacts.h"
#include "sim/step.h"

// Compiles a function and all that it calls for each instruction set, to be chosen at run time.
#if defined(__x86_64__) && !defined(__clang__)
#define MOTE_CLONES __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define MOTE_CLONES __attribute__((flatten))
#endif

namespace mote::sim {

constexpr std::uint32_t kBlockSlots = 32 * kBatchSlots;

class Batch {
 public:
  Batch(const Step& step, std::uint32_t first)
      : step_(step), first_(first), size_(std::min(kBatchSlots, step.slots - first)) {
    const std::uint32_t most_steps = load();
    // The next batch arrives while this one is worked on.
    for (std::size_t line = 0; line < kBatchSlots; line += 4) step_.prefetch_at(first_ + kBatchSlots + line);
    for (std::uint32_t taken = 0; taken < most_steps; ++taken) {
      advance(step_.glide, [&](std::size_t lane) { return steps_[lane] > taken; });
    }
    if (step_.tail_seconds > 0) {
      advance(glide_for(step_.pull.drag, step_.tail_seconds),
              [&](std::size_t lane) { return takes_tail_[lane] != 0; });
    }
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
  void begin(std::size_t lane, const Flight& flight, float age) {
    const bool alive = flight.lifetime > 0;
    motion_.set(lane, pick(alive, flight.motion, {}));
    age_[lane] = alive ? age : 0;
    lifetime_[lane] = flight.lifetime;
    steps_[lane] = alive ? flight.steps : 0;
    takes_tail_[lane] = alive && flight.takes_tail ? 1 : 0;
  }

  // Returns the most steps that any lane has to take.
  std::uint32_t load() {
    for_each_lane([&](std::size_t lane) {
      const std::uint32_t rank = step_.rank_at(index(lane));
      const float age = step_.ring.age_seconds(rank);
      begin(lane, step_.from_memory(step_.load(first_ + lane), age), age);
    });
    // Ranks fall along the slots, and start again from the top after the newest.
    const std::uint32_t first_rank = step_.rank_at(first_);
    if (first_rank >= size_ - 1 && first_rank - (size_ - 1) >= step_.ring.fresh) return step_.steps;

    std::uint32_t most_steps = 0;
    for (std::size_t lane = 0; lane < size_; ++lane) {
      const std::uint32_t rank = step_.rank_at(index(lane));
      const float age = step_.ring.age_seconds(rank);
      if (rank < step_.ring.fresh) begin(lane, step_.from_birth(rank, age, step_.dynamics), age);
      most_steps = std::max(most_steps, steps_[lane]);
    }
    return most_steps;
  }

  template <class IsMoving>
  void advance(const Glide glide, IsMoving is_moving) {
    const Pull uniform = step_.pull;
    Vec3Lanes acceleration;
    for_each_lane([&](std::size_t lane) { acceleration.set(lane, uniform.acceleration); });
    step_.dynamics.for_each_field(glide.seconds, [&](auto add) {
      for_each_lane(
          [&](std::size_t lane) { acceleration.set(lane, add(motion_[lane], acceleration[lane])); });
    });
    const auto pull = [&](std::size_t lane) { return Pull{acceleration[lane], uniform.drag}; };

    MotionLanes end;
    Lanes<std::int32_t> moving;
    for_each_lane([&](std::size_t lane) { end.set(lane, fly(motion_[lane], pull(lane), glide)); });
    for_each_lane([&](std::size_t lane) { moving[lane] = is_moving(lane) ? 1 : 0; });
    resolve_contacts(step_.dynamics.colliders, {motion_, acceleration, moving, size_}, uniform.drag,
                     glide.seconds, end);
    for_each_lane(
        [&](std::size_t lane) { motion_.set(lane, pick(is_moving(lane), end[lane], motion_[lane])); });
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
