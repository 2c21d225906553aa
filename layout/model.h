// A type's layout as one side sees it. The numbers always come from a compiler or a device, never from
// our own idea of the rules, and they carry their origin with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mote::layout {

enum class Source : std::uint8_t { host_compiler, device_compiler, running_device, python, none };

struct Origin {
  Source source = Source::none;
  std::string detail{};  // which compiler, device or format

  [[nodiscard]] std::string describe() const;
};

// How a field's bits are read. For an array, this is about one element.
enum class Kind : std::uint8_t {
  bytes,  // nothing is known beyond the size
  record,
  integer,  // with no stated sign: char, an enum
  signed_integer,
  unsigned_integer,
  boolean,
  pointer,
  floating,
  long_double,
  big_endian,
};

// "a signed integer"
const char* describe(Kind kind);

// A line of source. The file is empty if it is not known.
struct Place {
  std::string file{};
  std::size_t line = 0;

  bool operator==(const Place&) const = default;
};

struct Field {
  std::string name;           // the whole path: `step.x`, `items[0].x`
  std::size_t offset = 0;     // from the start of the outermost type
  std::size_t size = 0;       // of a whole array; for a bit-field, of the bytes that it touches
  std::size_t alignment = 0;  // 0 if the compiler was not asked
  Kind kind = Kind::bytes;
  std::string type{};
  std::vector<std::size_t> extents{};  // empty unless it is an array
  std::size_t depth = 0;
  std::size_t first_bit = 0;  // within the byte at `offset`
  std::size_t bits = 0;       // 0 unless it is a bit-field
  std::size_t unit_size = 0;  // of a bit-field's declared type
  bool in_union = false;
  bool nameable = true;  // code outside the class can write this path; nvcc does not know
  Place declared{};
  Place type_defined{};
  std::string points_to{};  // for a pointer to a struct

  [[nodiscard]] std::size_t end() const { return offset + size; }
  [[nodiscard]] std::size_t elements() const;
  [[nodiscard]] std::size_t element_size() const;
  // The last part of the path.
  [[nodiscard]] std::string member_name() const;
};

// Things in a type that the numbers do not show, but that bear on how far they can be trusted.
enum class Feature : std::uint8_t {
  virtual_functions,
  virtual_base,
  member_pointer,
  several_empty_bases,
  empty_base_in_first_field,
  windows_sized_scalar,  // long, wchar_t or long double
};

// A base class that holds data. Its members are listed among the fields.
struct Base {
  std::string name;
  std::size_t size = 0;
  std::size_t room = 0;  // from its start to whatever comes next, or 0 if nothing does
};

struct TypeLayout {
  std::string name;
  Origin origin;
  std::size_t size = 0;
  std::size_t alignment = 0;
  // A record is followed by its members, one level deeper. For an array, those are the first element's.
  std::vector<Field> fields;
  bool is_kernel = false;  // then the outermost fields are its parameters
  Place defined{};
  std::vector<Feature> features{};
  std::vector<Base> bases{};

  [[nodiscard]] const Field* find(const std::string& field_name) const;
  [[nodiscard]] bool has(Feature feature) const;
  [[nodiscard]] std::size_t index_of(const Field& field) const;
  // The direct members of one of `fields`, or of the type itself for null.
  [[nodiscard]] std::vector<const Field*> members(const Field* record = nullptr) const;
  // Null for an outermost field.
  [[nodiscard]] const Field* parent(const Field& field) const;
  // False for a record with no data at any depth, and for an array of no elements.
  [[nodiscard]] bool holds_data(const Field& field) const;
};

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace mote::layout
