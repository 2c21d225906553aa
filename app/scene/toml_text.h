// A parameter's value as TOML.
#pragma once

#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "app/scene/toml.h"
#include "sim/animated.h"
#include "sim/file.h"
#include "sim/param.h"

namespace mote::app {

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string toml_text(Number number) {
  if (number == Number{}) number = {};  // -0 would be read back as the integer 0
  return fmt::to_string(number);        // the shortest text that reads back as the same number
}

inline std::string toml_text(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

template <class Enum>
  requires std::is_enum_v<Enum>
std::string toml_text(Enum value) {
  return toml_text(names_of(value).at(static_cast<std::size_t>(value)));
}

inline std::string toml_text(sim::Vec3 vector) {
  return fmt::format("[{}, {}, {}]", toml_text(vector.x), toml_text(vector.y), toml_text(vector.z));
}

inline std::string toml_text(sim::Range range) {
  if (range.low == range.high) return toml_text(range.low);
  return fmt::format("[{}, {}]", toml_text(range.low), toml_text(range.high));
}

inline std::string toml_text(sim::Color color) {
  std::string hex = "#";
  for (const float channel : {color.r, color.g, color.b}) {
    const float level = std::round(channel * 255);
    if (level / 255 != channel || level < 0 || level > 255)
      return toml_text(sim::Vec3{color.r, color.g, color.b});
    hex += fmt::format("{:02x}", static_cast<int>(level));
  }
  return toml_text(hex);
}

template <class Content>
std::string toml_text(const sim::File<Content>& file) {
  return toml_text(file.path);
}

template <class Value>
std::string toml_text(const sim::Values<Value>& list) {
  std::vector<std::string> items;
  items.reserve(list.items.size());
  for (const Value& item : list.items) items.push_back(toml_text(item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

template <class Value>
std::string keys_text(const sim::Curve<Value>& curve, std::string_view more = "") {
  return fmt::format("{{ times = {}, values = {}{} }}", toml_text(sim::Values<float>{curve.times}),
                     toml_text(sim::Values<Value>{curve.values}), more);
}

template <class Value>
std::string toml_text(const sim::Curve<Value>& curve) {
  return curve.times == std::vector<float>{0} ? toml_text(curve.values.front()) : keys_text(curve);
}

template <class Value>
std::string toml_text(const sim::Animated<Value>& setting) {
  if (setting.is_still()) return toml_text(setting.value);
  const bool linear = setting.interpolation == sim::Interpolation::linear;
  return keys_text(setting, (linear ? "" : ", interpolation = " + toml_text(setting.interpolation)) +
                                (setting.loop ? ", loop = true" : ""));
}

}  // namespace mote::app
