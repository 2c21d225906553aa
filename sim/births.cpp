#include "sim/births.h"

#include <algorithm>
#include <cmath>

namespace mote::sim {
namespace {

double mean_lifetime(const Emitter& emitter) {
  return (double{emitter.lifetime.low} + double{emitter.lifetime.high}) / 2;
}

double amount_of(const Emitter& emitter) {
  return std::visit([](const auto& emission) { return static_cast<double>(emission.amount); },
                    emitter.emission);
}

}  // namespace

double slots_needed(const Emitter& emitter) {
  const double amount = amount_of(emitter);
  if (std::holds_alternative<Burst>(emitter.emission)) return amount;
  const double longest = emitter.lifetime.high;
  return std::ceil(
      amount * (std::holds_alternative<Rate>(emitter.emission) ? longest : longest / mean_lifetime(emitter)));
}

BirthSchedule::BirthSchedule(const Emitter& emitter, std::int64_t steps_per_second)
    : start_(ticks_at(emitter.start, steps_per_second)),
      steps_per_second_(steps_per_second),
      capacity_(static_cast<std::uint32_t>(slots_needed(emitter))) {
  if (capacity_ == 0 || std::holds_alternative<Burst>(emitter.emission)) return;
  const long double period = std::holds_alternative<Rate>(emitter.emission) ? 1 : mean_lifetime(emitter);
  const long double steps = period * static_cast<long double>(steps_per_second) / amount_of(emitter);
  // Rounded down, so that a birth which is due exactly on a step has happened by then. The cap is far
  // beyond the last moment that can be asked for.
  interval_ = static_cast<Ticks>(std::ldexp(std::min(steps, 0x1p50L) * (1 - 0x1p-62L), 64));
}

Ticks BirthSchedule::births_by(Ticks time) const {
  if (time < start_ || capacity_ == 0) return 0;
  return interval_ == 0 ? Ticks{capacity_} : (time - start_) / interval_ + 1;
}

Ring BirthSchedule::ring_at(Ticks time, std::optional<Ticks> stored) const {
  const auto within_ring = [this](Ticks count) {
    return static_cast<std::uint32_t>(std::min<Ticks>(count, capacity_));
  };
  const Ticks births = births_by(time);
  Ring ring{.interval = interval_,
            .interval_seconds = seconds_at(interval_, steps_per_second_),
            .capacity = capacity_,
            .born = within_ring(births),
            .fresh = stored ? within_ring(births - births_by(*stored)) : capacity_};
  if (births > 0) {
    const Ticks newest = births - 1;
    ring.newest = static_cast<std::uint64_t>(newest);
    ring.head = static_cast<std::uint32_t>(newest % capacity_);
    ring.newest_age = time - start_ - newest * interval_;
    ring.newest_age_seconds = seconds_at(ring.newest_age, steps_per_second_);
  }
  return ring;
}

}  // namespace mote::sim
