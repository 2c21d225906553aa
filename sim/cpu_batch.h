// Step::advanced() for the CPU's vector units, with the same functors and the same bits.
//
// A compiler cannot vectorise a loop over particles that holds a loop over colliders, so this turns the two
// inside out: each functor is applied to a whole batch in turn. Births and contacts are rare and branch a
// lot, and take the scalar path.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "sim/step.h"

// Compiles a function and all that it calls for each instruction set, to be chosen at run time.
#if defined(__x86_64__) && !defined(__clang__)
#define MOTE_CLONES __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define MOTE_CLONES __attribute__((flatten))
#endif

namespace mote::sim {

constexpr std::uint32_t kBatchSlots = 256;  // its arrays fit in the L1 cache
constexpr std::uint32_t kBlockSlots = 16 * kBatchSlots;

template <class T>
struct alignas(64) Lanes : std::array<T, kBatchSlots> {};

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

class Batch {
 public:
  Batch(const Step& step, std::uint32_t first)
      : step_(step), first_(first), size_(std::min(kBatchSlots, step.slots - first)) {
    const std::uint32_t most_steps = load();
    for (std::uint32_t taken = 0; taken < most_steps; ++taken) {
      advance(step_.glide, [&](std::size_t lane) { return steps_[lane] > taken; });
    }
    if (step_.tail_seconds > 0) {
      advance(glide_for(step_.pull.drag, step_.tail_seconds),
              [&](std::size_t lane) { return takes_tail_[lane] != 0; });
    }
  }

  // `work` must not branch or touch other lanes.
  template <class Work>
  void for_each_lane(Work work) const {
#pragma GCC ivdep
    for (std::size_t lane = 0; lane < size_; ++lane) work(lane);
  }

  // Calls work(lane) for each lane whose point is inside a collider.
  template <class Work>
  void for_each_inside(const Vec3Lanes& points, Work work) const {
    Lanes<std::uint8_t> inside{};
    step_.dynamics.colliders.for_each([&](const auto collider) {
      for_each_lane([&](std::size_t lane) { inside[lane] |= collider.distance(points[lane]) < 0 ? 1 : 0; });
    });
    for (std::size_t lane = 0; lane < size_; ++lane) {
      const void* next = std::memchr(&inside[lane], 1, size_ - lane);
      if (next == nullptr) break;
      lane = static_cast<const std::uint8_t*>(next) - inside.data();
      work(lane);
    }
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
    std::uint32_t lowest_rank = ~0U;
    for_each_lane([&](std::size_t lane) {
      const std::uint32_t rank = step_.rank_at(index(lane));
      const float age = step_.ring.age_seconds(rank);
      begin(lane, step_.from_memory(first_ + lane, age), age);
      lowest_rank = rank < lowest_rank ? rank : lowest_rank;
    });
    if (lowest_rank >= step_.ring.fresh) return step_.steps;

    for (std::size_t lane = 0; lane < size_; ++lane) {
      const std::uint32_t rank = step_.rank_at(index(lane));
      const float age = step_.ring.age_seconds(rank);
      if (rank < step_.ring.fresh) begin(lane, step_.from_birth(rank, age, step_.dynamics), age);
    }
    return *std::max_element(steps_.begin(), steps_.begin() + size_);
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
    for_each_lane([&](std::size_t lane) { end.set(lane, fly(motion_[lane], pull(lane), glide)); });
    for_each_inside(end.position, [&](std::size_t lane) {
      if (is_moving(lane))
        end.set(lane, ContactStep(step_.dynamics.colliders, motion_[lane], pull(lane), glide.seconds)
                          .finish(end[lane]));
    });
    for_each_lane(
        [&](std::size_t lane) { motion_.set(lane, pick(is_moving(lane), end[lane], motion_[lane])); });
  }

  // Float by float, since a choice between whole structs does not vectorise.
  static Motion pick(bool first, const Motion& a, const Motion& b) {
    const auto part = [first](Vec3 u, Vec3 v) {
      return Vec3{first ? u.x : v.x, first ? u.y : v.y, first ? u.z : v.z};
    };
    return {part(a.position, b.position), part(a.velocity, b.velocity)};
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
