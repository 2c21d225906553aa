// One run of bytes, with what the writer meant by them above and what the reader makes of them below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "layout/compare.h"

namespace mote::lessons {

using Bytes = std::vector<std::uint8_t>;

struct Block {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string name;
  std::string value{};
  std::size_t color = 0;  // a field has the same on both sides
  std::string misread{};  // how the reader gets it wrong; empty if it does not
};

struct Strip {
  std::string title;
  std::size_t size = 0;  // within it, bytes of no block are padding
  std::vector<Block> blocks{};
};

struct ByteTrace {
  // The part worth showing.
  std::size_t begin = 0;
  std::size_t end = 0;
  Strip writer{"host"};
  Strip reader{"device"};
  Bytes bytes{};  // empty if only the places are known

  // "3F", "--" past the end of what was written, or nothing.
  [[nodiscard]] std::string hex_at(std::size_t offset) const;
};

// All the bytes of a comparison that has both sides, with no values.
ByteTrace trace_of(const layout::Comparison& comparison);

}  // namespace mote::lessons
