// Which field owns each byte, host beside device, in lines of 16 bytes: the width of one float4 load.
#pragma once

#include <array>
#include <vector>

#include "layout/compare.h"

namespace mote::layout {

constexpr std::size_t kLineBytes = 16;

// An owner is an index into the host's fields, so that a field has one colour on both sides, or one of:
constexpr int kPadding = -1;
constexpr int kOutside = -2;
constexpr int kDeviceOnly = -3;

using ByteLine = std::array<int, kLineBytes>;

struct ByteMapRow {
  std::size_t offset;
  std::size_t lines;  // equal lines in a row are folded into one
  ByteLine host;
  ByteLine device;
};

std::vector<ByteMapRow> byte_map(const Comparison& comparison);

// The letter that stands for an owner in a drawn map.
char owner_letter(int owner);

}  // namespace mote::layout
