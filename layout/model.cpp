#include "layout/model.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

namespace mote::layout {

std::string Origin::describe() const {
  if (source == Source::running_device) return "measured on " + detail;
  if (source == Source::none) return "not available";
  return detail + (source == Source::device_compiler ? ", device pass" : "");
}

const char* describe(Kind kind) {
  constexpr std::array kPhrases{"raw bytes",           "a struct",  "an integer", "a signed integer",
                                "an unsigned integer", "a bool",    "a pointer",  "floating point",
                                "a long double",       "big-endian"};
  return kPhrases.at(static_cast<std::size_t>(kind));
}

std::size_t Field::elements() const {
  return std::accumulate(extents.begin(), extents.end(), std::size_t{1}, std::multiplies());
}

std::size_t Field::element_size() const { return size / std::max<std::size_t>(elements(), 1); }

std::string Field::member_name() const { return depth == 0 ? name : name.substr(name.rfind('.') + 1); }

const Field* TypeLayout::find(const std::string& field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

bool TypeLayout::has(Feature feature) const { return std::ranges::find(features, feature) != features.end(); }

std::size_t TypeLayout::index_of(const Field& field) const {
  return static_cast<std::size_t>(&field - fields.data());
}

std::vector<const Field*> TypeLayout::members(const Field* record) const {
  const std::size_t depth = record == nullptr ? 0 : record->depth + 1;
  std::vector<const Field*> found;
  for (std::size_t index = record == nullptr ? 0 : index_of(*record) + 1;
       index < fields.size() && fields[index].depth >= depth; ++index) {
    if (fields[index].depth == depth) found.push_back(&fields[index]);
  }
  return found;
}

const Field* TypeLayout::parent(const Field& field) const {
  if (field.depth == 0) return nullptr;
  std::size_t index = index_of(field);
  while (fields[index].depth >= field.depth) --index;
  return &fields[index];
}

bool TypeLayout::holds_data(const Field& field) const {
  if (field.size == 0) return false;
  return field.kind != Kind::record ||
         std::ranges::any_of(members(&field), [this](const Field* member) { return holds_data(*member); });
}

}  // namespace mote::layout
