// The bytes that a lesson sends, and the values in them that it follows to the other side.
#pragma once

#include <cstring>
#include <span>
#include <string_view>

#include "app/lessons/outcome.h"

namespace mote::lessons {

// A float or a 32-bit integer.
struct Value {
  std::string name;        // as in the layouts
  std::size_t offset = 0;  // where the host put it
  double sent = 0;
  double arrived = 0;
};

// "0.25", "-1" or "NaN"
std::string number_text(double value);

struct Parcel {
  Bytes bytes;
  std::vector<Value> values;

  // Reads each value from the bytes, at the place and as the kind that `device` gives for it. Past the end
  // it reads zeros.
  void replay(const layout::TypeLayout& device);
  // Takes what a device read, in the order of `values`.
  void receive(std::span<const double> arrived);

  [[nodiscard]] float arrived(std::string_view name) const;
  // Of `name.x`, `name.y` and `name.z`.
  [[nodiscard]] sim::Vec3 arrived_vector(const std::string& name) const;

  // Adds the values to `observed` and `rows`, and traces the bytes through `comparison`.
  void report(const layout::Comparison& comparison, Outcome& outcome) const;
};

// "[1]." in an array, and nothing for a lone object.
std::string element_prefix(std::size_t index, std::size_t count);

// `count` objects as the host compiler lays them out, each set up by fill(object, index).
template <class T, class Fields>
Parcel parcel_of(std::size_t count, auto fill) {
  std::vector<T> objects(count);
  Parcel parcel{Bytes(count * sizeof(T)), {}};
  std::memset(objects.data(), 0, parcel.bytes.size());  // the padding too, since it is going to be read
  const auto* start = reinterpret_cast<const char*>(objects.data());
  for (std::size_t index = 0; index < count; ++index) {
    fill(objects[index], index);
    auto note = [&](const char* name, const auto& field) {
      parcel.values.push_back({element_prefix(index, count) + name,
                               static_cast<std::size_t>(reinterpret_cast<const char*>(&field) - start),
                               static_cast<double>(field)});
    };
    Fields::visit(objects[index], note);
  }
  std::memcpy(parcel.bytes.data(), start, parcel.bytes.size());
  return parcel;
}

}  // namespace mote::lessons
