#include "sim/births.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace mote::sim {
namespace {

// Births come in groups, `moments` of them in each `period`.
struct Rhythm {
  double group = 1;
  double moments = 0;
  double period = 1;  // 0 for a single burst
};

Rhythm rhythm_of(const Lineage& lineage) {
  const Emitter& first = *lineage.front();
  Rhythm rhythm;
  if (const auto* rate = std::get_if<Rate>(&first.emission)) {
    rhythm.moments = rate->amount.is_still() ? rate->amount.value : std::ranges::max(rate->amount.values);
  } else if (const auto* count = std::get_if<Count>(&first.emission)) {
    rhythm = {1, static_cast<double>(count->amount), (double{first.lifetime.low} + first.lifetime.high) / 2};
  } else {
    const auto& burst = std::get<Burst>(first.emission);
    rhythm = {static_cast<double>(burst.amount), 1, burst.every};
  }
  for (const Emitter* child : lineage | std::views::drop(1))
    rhythm.group *= static_cast<double>(std::get<Children>(child->emission).amount);
  return rhythm;
}

double moments_in_all(const Emitter& first, const Rhythm& rhythm) {
  constexpr double kEndless = 0x1p90;
  constexpr double kBelowOne =
      1 - 0x1p-44;  // a birth that is due at the very stop, but for rounding, is none
  if (rhythm.period == 0) return 1;
  if (first.stop >= kMaxSeconds) return kEndless;
  return std::min(std::ceil((first.stop - first.start) / rhythm.period * rhythm.moments * kBelowOne),
                  kEndless);
}

}  // namespace

double longest_life(const Lineage& lineage) {
  constexpr double kRoomForDrift = 1.005;  // children add up their ages, step by step
  double seconds = 0;
  for (const Emitter* emitter : lineage) seconds += emitter->lifetime.high;
  return lineage.size() > 1 ? seconds * kRoomForDrift : seconds;
}

std::int64_t longest_life_in_steps(const World& world) {
  double seconds = 0;
  for (const Emitter& emitter : world.emitters) {
    if (!emitter.contacts) seconds = std::max(seconds, longest_life(lineage_of(world, emitter)));
  }
  return std::llround(std::ceil(seconds * static_cast<double>(world.steps_per_second)));
}

double slots_needed(const World& world, const Emitter& emitter) {
  const Lineage lineage = lineage_of(world, emitter);
  if (lineage.empty()) return 0;
  const Rhythm rhythm = rhythm_of(lineage);
  const double alive =
      rhythm.period == 0 ? 1 : std::ceil(rhythm.moments * (longest_life(lineage) / rhythm.period));
  return rhythm.group * std::clamp(moments_in_all(*lineage.front(), rhythm), 0.0, alive);
}

BirthSchedule::BirthSchedule(const World& world, const Emitter& emitter)
    : steps_per_second_(world.steps_per_second),
      capacity_(static_cast<std::uint32_t>(slots_needed(world, emitter))) {
  if (capacity_ == 0) return;
  const Lineage lineage = lineage_of(world, emitter);
  const Rhythm rhythm = rhythm_of(lineage);
  start_ = ticks_at(lineage.front()->start, steps_per_second_);
  moments_ = static_cast<Ticks>(moments_in_all(*lineage.front(), rhythm));
  group_ = static_cast<std::uint32_t>(rhythm.group);
  if (std::holds_alternative<Burst>(lineage.front()->emission)) {
    if (rhythm.period > 0) interval_ = std::max<Ticks>(ticks_at(rhythm.period, steps_per_second_), 1);
    return;
  }
  const long double steps = rhythm.period * static_cast<long double>(steps_per_second_) / rhythm.moments;
  // Rounded down, so that a birth which is due exactly on a step has happened by then. The cap is far
  // beyond the last moment that can be asked for.
  interval_ = static_cast<Ticks>(std::ldexp(std::min(steps, 0x1p50L) * (1 - 0x1p-62L), 64));
}

Ticks BirthSchedule::moments_by(Ticks time) const {
  if (time < start_) return 0;
  return std::min(interval_ == 0 ? 1 : (time - start_) / interval_ + 1, moments_);
}

Ring BirthSchedule::ring_at(Ticks time, std::optional<Ticks> stored) const {
  const auto slots_of = [this](Ticks moments) {
    return static_cast<std::uint32_t>(std::min<Ticks>(moments * group_, capacity_));
  };
  const Ticks moments = moments_by(time);
  Ring ring{.interval = interval_,
            .interval_seconds = seconds_at(interval_, steps_per_second_),
            .capacity = capacity_,
            .group = interval_ == 0 ? 1 : group_,  // with no interval, all ranks are of one age anyway
            .born = slots_of(moments),
            .fresh = stored ? slots_of(moments - moments_by(*stored)) : capacity_};
  if (moments > 0) {
    const Ticks newest = moments * group_ - 1;
    ring.newest = static_cast<std::uint64_t>(newest);
    ring.head = static_cast<std::uint32_t>(newest % capacity_);
    ring.newest_age = time - start_ - (moments - 1) * interval_;
    ring.newest_age_seconds = seconds_at(ring.newest_age, steps_per_second_);
  }
  return ring;
}

}  // namespace mote::sim
