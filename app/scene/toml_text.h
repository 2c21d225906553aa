// A parameter's value as TOML.
#pragma once

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <cmath>
#include <sstream>

#include "sim/curve.h"
#include "sim/param.h"

namespace mote::app {

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string toml_text(Number number) {
  return fmt::to_string(number);  // the shortest text that reads back as the same number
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
  return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

inline std::string toml_text(sim::Range range) {
  return range.low == range.high ? toml_text(range.low) : fmt::format("[{}, {}]", range.low, range.high);
}

inline std::string toml_text(sim::Color color) {
  std::string hex = "#";
  for (const float channel : {color.r, color.g, color.b}) {
    const float level = std::round(channel * 255);
    if (level / 255 != channel) return toml_text(sim::Vec3{color.r, color.g, color.b});
    hex += fmt::format("{:02x}", static_cast<int>(level));
  }
  return toml_text(hex);
}

template <class Value>
std::string toml_text(const sim::Curve<Value>& curve) {
  if (curve.times == std::vector<float>{0}) return toml_text(curve.values.front());
  std::vector<std::string> values;
  values.reserve(curve.values.size());
  for (const Value& value : curve.values) values.push_back(toml_text(value));
  return fmt::format("{{ times = [{}], values = [{}] }}", fmt::join(curve.times, ", "),
                     fmt::join(values, ", "));
}

}  // namespace mote::app
