// A setting that may change with the scene's time.
#pragma once

#include "sim/curve.h"
#include "sim/key_times.h"
#include "sim/param.h"

namespace mote::sim {

// The curve's times are in seconds. With none, the setting is `value` throughout.
template <class Value>
struct Animated : Curve<Value> {
  Value value{};
  Interpolation interpolation = Interpolation::linear;
  bool loop = false;  // from the last key back to the first

  Animated() = default;
  Animated(Value still) : value(still) {}
  Animated(std::vector<float> key_times, std::vector<Value> key_values,
           Interpolation between = Interpolation::linear, bool loops = false)
      : Curve<Value>{std::move(key_times), std::move(key_values)}, interpolation(between), loop(loops) {}
  Animated& operator=(Value still) { return *this = Animated(still); }

  [[nodiscard]] bool is_still() const { return this->times.empty(); }

  [[nodiscard]] Value at(double seconds) const {
    if (is_still()) return value;
    const BetweenKeys place = locate(this->times.data(), static_cast<std::uint32_t>(this->times.size()),
                                     interpolation, loop, seconds);
    const Value& from = this->values[place.key];
    return from + (this->values[place.next] - from) * static_cast<float>(place.share);
  }

  bool operator==(const Animated& other) const {
    if (is_still() && other.is_still()) return value == other.value;
    return Curve<Value>::operator==(other) && interpolation == other.interpolation && loop == other.loop;
  }
};

template <class Value>
constexpr bool kCanAnimate = std::is_same_v<Value, float> || std::is_same_v<Value, Vec3>;

// A direction could pass through zero between two keys.
constexpr bool may_animate(const Param& param) { return !param.direction && !param.constant; }

}  // namespace mote::sim
