// Edits to the keys of a curve or an animation.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/animated.h"

namespace mote::app {

// The time in the scene, and whether it stands still there.
struct Moment {
  double seconds = 0;
  bool paused = false;
};

// Where a key for this moment goes. Past the end of a loop, that is the same point of the first lap.
template <class Value>
float key_time(const sim::Animated<Value>& setting, double seconds) {
  if (setting.loop && setting.times.size() > 1 && setting.times.back() > setting.times.front() &&
      (seconds > setting.times.back() || seconds < setting.times.front())) {
    const double period = double{setting.times.back()} - setting.times.front();
    seconds -= period * std::floor((seconds - setting.times.front()) / period);
  }
  return static_cast<float>(std::round(seconds * 1000) / 1000);
}

template <class Value>
std::optional<std::size_t> key_at(const sim::Animated<Value>& setting, double seconds) {
  const float time = key_time(setting, seconds);
  for (std::size_t key = setting.times.size(); key-- > 0;) {
    if (std::abs(setting.times[key] - time) < 0.00075F) return key;
  }
  return {};
}

// Returns its index.
template <class Value>
std::size_t insert_key(sim::Curve<Value>& curve, float time, Value value) {
  const auto key = std::ranges::upper_bound(curve.times, time) - curve.times.begin();
  curve.times.insert(curve.times.begin() + key, time);
  curve.values.insert(curve.values.begin() + key, value);
  return static_cast<std::size_t>(key);
}

template <class Value>
void erase_key(sim::Curve<Value>& curve, std::size_t key) {
  curve.times.erase(curve.times.begin() + static_cast<std::ptrdiff_t>(key));
  curve.values.erase(curve.values.begin() + static_cast<std::ptrdiff_t>(key));
}

// Adds a key at this time, or takes away the one that is there. With its last key gone, a setting is still.
template <class Value>
void toggle_key(sim::Animated<Value>& setting, double seconds) {
  const Value now = setting.at(seconds);
  const std::optional<std::size_t> key = key_at(setting, seconds);
  if (!key) {
    insert_key<Value>(setting, key_time(setting, seconds), now);
  } else if (setting.times.size() > 1) {
    erase_key(setting, *key);
  } else {
    setting = now;
  }
}

// Makes the setting `value` at this moment. While paused, that sets a key. While playing there is no one
// moment to key, so all keys move together.
template <class Value>
void set_now(sim::Animated<Value>& setting, Moment now, Value value) {
  if (setting.times.size() <= (now.paused ? 0U : 1U)) {
    (setting.is_still() ? setting.value : setting.values.front()) = value;
  } else if (now.paused) {
    if (!key_at(setting, now.seconds)) toggle_key(setting, now.seconds);
    setting.values[*key_at(setting, now.seconds)] = value;
  } else {
    const Value change = value - setting.at(now.seconds);
    for (Value& keyed : setting.values) keyed = keyed + change;
  }
}

// To the power of ten below `precision`, so that what the mouse sets is short in a file.
inline double rounded(double value, double precision) {
  const double per_unit = std::pow(10, -std::floor(std::log10(precision)));
  return std::round(value * per_unit) / per_unit + 0.0;  // adding 0 turns -0 into 0
}

}  // namespace mote::app
