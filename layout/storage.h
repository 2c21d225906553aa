// A layout seen as plain storage: pieces that do not overlap. Python has no unions or bit-fields to match
// C++'s, and two spellings of the same bytes (`float4`, `float[4]`) have no member names in common.
#pragma once

#include <string>
#include <vector>

#include "layout/model.h"

namespace mote::layout {

// One member of a record, or several that share bytes: a run of bit-fields, or the members of a union.
struct Slice {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::vector<const Field*> members;

  [[nodiscard]] bool is_bits() const;
};

// The slices of one record among the fields, or of the type itself for null, by rising offset.
std::vector<Slice> slices(const TypeLayout& layout, const Field* record = nullptr);

// One scalar, or a slice that cannot be split into scalars; that has the kind `bytes`.
struct Cell {
  std::size_t offset = 0;
  std::size_t size = 0;
  Kind kind = Kind::bytes;
  const Field* field = nullptr;
  std::string name;  // with the real indices: `items[3].x`
};

constexpr std::size_t kMaxCells = std::size_t{1} << 20;

// Every cell of one field, or of the whole type for null, with arrays spelled out, by rising offset.
// Throws an InputError past kMaxCells.
std::vector<Cell> cells(const TypeLayout& layout, const Field* field = nullptr);

}  // namespace mote::layout
