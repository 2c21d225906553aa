// The parts of a mesh, as functors read them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/vec3.h"

namespace mote::sim {

// An sRGB colour with red in the lowest byte. The highest is 255.
using Tint = std::uint32_t;
constexpr Tint kWhite = 0xffffffffU;

struct MeshVertex {
  Vec3 position;
  Vec3 normal;  // of length 1, or 0 if there is none
  Tint tint = kWhite;
};

struct MeshTriangle {
  std::array<std::uint32_t, 3> corners{};
  // Walker's alias method picks by area with two draws: take any triangle, and keep it if 32 more random bits
  // are below `keep`. Otherwise take `alias`.
  std::uint32_t keep = 0;
  std::uint32_t alias = 0;
};

}  // namespace mote::sim
