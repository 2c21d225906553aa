// The picture of a value with keys: a line for each of its numbers, or a gradient.
#pragma once

#include <algorithm>
#include <cmath>

#include "app/panel/theme.h"
#include "sim/curve.h"
#include "sim/param.h"

namespace mote::app {

template <class Value>
constexpr bool kIsColor = std::is_same_v<Value, sim::Color>;

// The numbers that are plotted against time. A colour has none: its keys lie on the gradient.
template <class Value>
auto channels_of(Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return std::array{&value};
  } else if constexpr (kIsColor<std::remove_const_t<Value>>) {
    return std::array<float*, 0>{};
  } else {
    return std::array{&value.x, &value.y, &value.z};
  }
}

inline ImU32 color_of_channel(std::size_t channel, std::size_t channels) {
  return channels == 1 ? colors::kAccent : colors::kAxes.at(channel);
}

inline ImU32 packed(sim::Color color) {
  return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

// The times and values that a picture of the keys spans.
struct KeyExtent {
  sim::Limits time{0, 1};
  sim::Limits value{0, 1};
};

template <class Keys>
KeyExtent extent_of(const Keys& keys) {
  KeyExtent extent;
  if constexpr (requires { keys.loop; }) {
    extent.time = {std::min(keys.times.front(), 0.0F), std::max(keys.times.back() * 1.25F, 2.0F)};
  }
  for (const auto& value : keys.values) {
    for (const auto* number : channels_of(value)) {
      if (std::isfinite(*number))
        extent.value = {std::min<double>(extent.value.low, *number),
                        std::max<double>(extent.value.high, *number)};
    }
  }
  return extent;
}

inline ImVec2 place_in(const Area& area, const KeyExtent& extent, double time, double value) {
  const auto share = [](double at, sim::Limits limits) {
    return static_cast<float>((at - limits.low) / (limits.high - limits.low));
  };
  return {std::lerp(area.min.x, area.max.x, share(time, extent.time)),
          std::lerp(area.max.y, area.min.y, share(value, extent.value))};
}

template <class Keys>
void draw_graph(const Keys& keys, const KeyExtent& extent, const Area& area) {
  constexpr int kSamples = 128;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto time_of = [&extent](int sample) {
    return static_cast<float>(
        std::lerp(extent.time.low, extent.time.high, static_cast<double>(sample) / kSamples));
  };
  for (int sample = 0; sample < kSamples; ++sample) {
    const float from = time_of(sample);
    const float to = time_of(sample + 1);
    const auto left = keys.at(from);
    const auto right = keys.at(to);
    if constexpr (kIsColor<decltype(keys.at(from))>) {
      canvas.AddRectFilledMultiColor(place_in(area, extent, from, 1), place_in(area, extent, to, 0),
                                     packed(left), packed(right), packed(right), packed(left));
    }
    const auto starts = channels_of(left);
    for (std::size_t channel = 0; channel < starts.size(); ++channel) {
      canvas.AddLine(place_in(area, extent, from, *starts.at(channel)),
                     place_in(area, extent, to, *channels_of(right).at(channel)),
                     color_of_channel(channel, starts.size()), em(1) / 10);
    }
  }
}

}  // namespace mote::app
