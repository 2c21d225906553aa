// Shows 32 bits of garbage in every way that they can be read.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mote::lessons {

// The two values of the report in nan-from-int.
constexpr std::array kReportedGarbage{"-1", "6.66e-37"};

// Of an int (-1), a float (1.0, 6.66e-37, nan), a word (0x3C40C0C1) or four bytes in memory order
// (C1 C0 40 3C). Throws BadInput for anything else.
std::uint32_t bits_of(std::string_view text);

// Pairs such as "float" and "NaN".
std::vector<std::pair<std::string, std::string>> readings_of(std::uint32_t bits);

}  // namespace mote::lessons
