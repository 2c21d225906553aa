// VTP and USD keep each property of the particles in an array of its own. This sorts records into those.
#pragma once

#include <cstring>
#include <functional>

#include "app/files/cache_writer.h"

namespace mote::app {

struct Column {
  const char* name;
  const char* type;   // as the format spells it
  std::size_t bytes;  // a particle
  // `first` is the place of the first record in its frame.
  std::function<void(Records records, std::uint64_t first, std::byte* values)> pack;
};

// `value_of` is a member of Record, or a function of a record.
template <class ValueOf>
Column column(const char* name, const char* type, ValueOf value_of) {
  using Value = std::decay_t<std::invoke_result_t<ValueOf, const sim::Record&>>;
  return {name, type, sizeof(Value), [value_of](Records records, std::uint64_t /*first*/, std::byte* values) {
            for (const sim::Record& record : records) {
              const Value value = std::invoke(value_of, record);
              std::memcpy(values, &value, sizeof value);
              values += sizeof value;
            }
          }};
}

inline constexpr auto kPosition = [](const sim::Record& record) { return record.motion.position; };
inline constexpr auto kVelocity = [](const sim::Record& record) { return record.motion.velocity; };
inline constexpr auto kId = [](const sim::Record& record) { return record.id(); };

std::size_t bytes_per_particle(std::span<const Column> columns);

// One frame's arrays, one after another. Each follows a 64-bit length, and starts on a multiple of 8 bytes.
class ColumnBlock {
 public:
  enum class Length : bool { in_values, in_bytes };

  ColumnBlock(std::span<const Column> columns, std::uint64_t particles);

  // Of a column's length, from the start of the block. One column past the last gives the block's size.
  [[nodiscard]] std::uint64_t offset(std::size_t column) const { return offsets_[column]; }
  [[nodiscard]] std::uint64_t size() const { return offsets_.back(); }

  // Puts the block at `start` in the file, and writes the lengths.
  void begin(OutputFile& file, std::uint64_t start, Length length);
  void add(OutputFile& file, Records records);

 private:
  std::span<const Column> columns_;
  std::uint64_t particles_;
  std::vector<std::uint64_t> offsets_{0};
  std::uint64_t start_ = 0;
  std::uint64_t added_ = 0;
  std::vector<std::byte> values_;
};

}  // namespace mote::app
