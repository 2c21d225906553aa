// Reads assets from text and bytes that a test spells out.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "app/assets/readers.h"
#include "layout/text.h"
#include "sim/error.h"

namespace mote::test {

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers, bool big_endian = false) {
  std::string all;
  for (const Number number : numbers) {
    std::string bytes(reinterpret_cast<const char*>(&number), sizeof number);
    if (big_endian) std::ranges::reverse(bytes);
    all += bytes;
  }
  return all;
}

using layout::replace_all;

// With a byte-order mark and CRLF.
inline std::string as_on_windows(const std::string& text) {
  return "\xef\xbb\xbf" + replace_all(text, "\n", "\r\n");
}

// Empty if nothing is refused.
template <class Read>
std::string refusal_of(Read read) {
  try {
    read();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "";
}

}  // namespace mote::test
