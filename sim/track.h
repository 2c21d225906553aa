// An emitter's animations in the form that a functor reads. Births fall between steps, so these are not
// worked out for each step as a Reel is.
#pragma once

#include "sim/key_times.h"
#include "sim/table.h"

namespace mote::sim {

template <class Value>
struct Track {
  Table<float> times;
  Table<Value> values;
  Value still{};  // if there are no keys
  Interpolation interpolation = Interpolation::linear;
  bool loop = false;

  [[nodiscard]] MOTE_HD BetweenKeys place_of(double seconds) const {
    return locate(times.data(), times.count, interpolation, loop, seconds);
  }

  static constexpr const char* kName = "track";
  static constexpr void describe(auto field) {
    field(&Track::times, Param{.key = "times"});
    field(&Track::values, Param{.key = "values"});
    field(&Track::still, Param{.key = "still"});
    field(&Track::interpolation, Param{.key = "interpolation"});
    field(&Track::loop, Param{.key = "loop"});
  }
};

struct Trend {
  Vec3 value;
  Vec3 per_second;
};

MOTE_HD Trend trend_at(const Track<Vec3>& track, double seconds) {
  if (track.times.count == 0) return {track.still, {}};
  const BetweenKeys place = track.place_of(seconds);
  const Vec3 change = track.values[place.next] - track.values[place.key];
  return {mad(change, static_cast<float>(place.share), track.values[place.key]),
          change * static_cast<float>(place.per_second)};
}

struct RateKey {
  double rate;
  double births;  // from the first key to this one
};

// Counted from the first key, and so negative before it.
MOTE_HD double births_by(const Track<RateKey>& track, double seconds) {
  const BetweenKeys place = track.place_of(seconds);
  const RateKey& key = track.values[place.key];
  return place.laps * track.values[track.values.count - 1].births + key.births + key.rate * place.elapsed +
         (track.values[place.next].rate - key.rate) * place.integral;
}

}  // namespace mote::sim
