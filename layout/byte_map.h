// Which field owns each byte, host beside device, in lines of 16 bytes: the width of one float4 load.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "layout/compare.h"

namespace mote::layout {

constexpr std::size_t kLineBytes = 16;

// Bytes with one owner: a scalar, an array of them, or all but the first element of an array of structs.
// The first element shows its members.
struct Span {
  std::size_t begin;
  std::size_t end;
  const Field* field;
};

// By rising offset, with no overlap: bytes that are shared go to the field that is listed first.
std::vector<Span> spans(const TypeLayout& layout);

// An owner is an index into ByteMap::owners, so that a field has one colour on both sides, or one of:
constexpr int kPadding = -1;
constexpr int kOutside = -2;

using ByteLine = std::array<int, kLineBytes>;

struct ByteMapRow {
  std::size_t offset;
  std::size_t lines;  // equal lines in a row are folded into one
  ByteLine host;
  ByteLine device;
};

struct ByteMap {
  std::vector<std::string> owners;  // names of fields, the host's first
  std::vector<ByteMapRow> rows;

  // kOutside if the field owns no bytes itself.
  [[nodiscard]] int owner(const std::string& field) const;
};

ByteMap byte_map(const Comparison& comparison);

// The letter that stands for an owner in a drawn map.
char owner_letter(int owner);

// One row of a table of fields. Either side is null if it has no such field.
struct FieldRow {
  const Field* host;
  const Field* device;

  [[nodiscard]] const Field& either() const { return host != nullptr ? *host : *device; }
};

// The host's fields, with those that only the device has put in their places.
std::vector<FieldRow> field_rows(const Comparison& comparison);

// "  16 +4" for four bytes at 16, " 8.3 +5b" for five bits from bit 3 of byte 8, and "-" for null.
std::string extent_text(const Field* field);
// "  48, 16" for a size and an alignment.
std::string size_text(const TypeLayout* type);

}  // namespace mote::layout
