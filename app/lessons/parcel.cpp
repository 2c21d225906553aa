#include "app/lessons/parcel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace mote::lessons {
namespace {

template <class T>
double read_as(const Bytes& bytes, std::size_t offset) {
  T value{};
  if (offset < bytes.size())
    std::memcpy(&value, &bytes[offset], std::min(sizeof value, bytes.size() - offset));
  return value;
}

// `tint` for `tint.x`, and any other name as it is.
std::string vector_name(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  return dot != std::string::npos && dot + 2 == name.size() ? name.substr(0, dot) : name;
}

// The parts of a vector share a row.
void add_rows(std::span<const Value> values, std::vector<Row>& rows) {
  for (auto value = values.begin(); value != values.end();) {
    const std::string name = vector_name(value->name);
    std::vector<std::string> sent;
    std::vector<std::string> arrived;
    for (; value != values.end() && vector_name(value->name) == name; ++value) {
      sent.push_back(number_text(value->sent));
      arrived.push_back(number_text(value->arrived));
    }
    rows.push_back({name, fmt::to_string(fmt::join(sent, ", ")), fmt::to_string(fmt::join(arrived, ", "))});
  }
}

}  // namespace

std::string number_text(double value) {
  if (std::isnan(value)) return "NaN";
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e10;
  return is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

std::string element_prefix(std::size_t index, std::size_t count) {
  return count == 1 ? "" : fmt::format("[{}].", index);
}

void Parcel::replay(const layout::TypeLayout& device) {
  for (Value& value : values) {
    const layout::Field* field = device.find(value.name);
    if (field == nullptr) throw std::logic_error(fmt::format("nvcc reported no field {}", value.name));
    const auto read = field->kind == layout::Kind::floating           ? read_as<float>
                      : field->kind == layout::Kind::unsigned_integer ? read_as<std::uint32_t>
                                                                      : read_as<std::int32_t>;
    value.arrived = read(bytes, field->offset);
  }
}

void Parcel::receive(std::span<const double> arrived) {
  if (arrived.size() != values.size()) {
    throw std::logic_error(
        fmt::format("{} values were sent, and {} came back", values.size(), arrived.size()));
  }
  for (std::size_t index = 0; index < values.size(); ++index) values[index].arrived = arrived[index];
}

float Parcel::arrived(std::string_view name) const {
  const auto value = std::ranges::find(values, name, &Value::name);
  if (value == values.end()) throw std::logic_error(fmt::format("{} was not sent", name));
  return static_cast<float>(value->arrived);
}

sim::Vec3 Parcel::arrived_vector(const std::string& name) const {
  return {arrived(name + ".x"), arrived(name + ".y"), arrived(name + ".z")};
}

void Parcel::report(const layout::Comparison& comparison, Outcome& outcome) const {
  add_rows(values, outcome.rows);
  outcome.trace = trace_of(comparison);
  outcome.trace.bytes = bytes;
  const auto label = [](Strip& strip, const std::string& name, double number) {
    const auto block = std::ranges::find(strip.blocks, name, &Block::name);
    if (block != strip.blocks.end()) block->value = number_text(number);
  };
  // A misread may come from a float that is not itself followed.
  for (const layout::Field& field : comparison.host.fields) {
    if (field.kind == layout::Kind::floating && field.size == sizeof(float))
      label(outcome.trace.writer, field.name, read_as<float>(bytes, field.offset));
  }
  for (const Value& value : values) {
    outcome.observed.push_back(value.arrived);
    label(outcome.trace.writer, value.name, value.sent);
    label(outcome.trace.reader, value.name, value.arrived);
  }
}

}  // namespace mote::lessons
