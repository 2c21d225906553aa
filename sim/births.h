// When an emitter's births happen, and how many slots they need.
#pragma once

#include <optional>

#include "sim/ring.h"
#include "sim/world.h"

namespace mote::sim {

constexpr double kMaxSlotsPerEmitter = 4e9;  // a slot's index is 32 bits wide

// The seconds for which a slot can be in use: its particle's life, and its ancestors'.
double longest_life(const Lineage& lineage);

// Of all the world's emitters whose particles are replayed from their births, rounded up.
std::int64_t longest_life_in_steps(const World& world);

// A double, because an emitter that is yet to be refused may ask for any number.
double slots_needed(const World& world, const Emitter& emitter);

// Of a valid emitter. Children have the moments of their first ancestor.
class BirthSchedule {
 public:
  BirthSchedule(const World& world, const Emitter& emitter);

  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }

  // `stored` is the earlier time whose state is in memory, if there is one.
  [[nodiscard]] Ring ring_at(Ticks time, std::optional<Ticks> stored) const;

 private:
  [[nodiscard]] Ticks moments_by(Ticks time) const;

  Ticks start_ = 0;
  Ticks interval_ = 0;  // 0 for a single burst
  Ticks moments_ = 0;   // in all
  std::int64_t steps_per_second_;
  std::uint32_t capacity_;
  std::uint32_t group_ = 1;
};

}  // namespace mote::sim
