// A live particle with everything that is known about it, as it leaves Mote.
#pragma once

#include <array>
#include <cstdint>

#include "sim/motion.h"

namespace mote::sim {

// It has no padding and no member wider than 4 bytes, so an array of these is the body of a PLY file.
struct Record {
  Motion motion;
  float age;
  float lifetime;
  float size;                        // the diameter
  std::array<std::uint8_t, 4> rgba;  // sRGB, and opacity
  std::uint32_t emitter;
  std::uint32_t id_low;
  std::uint32_t id_high;

  [[nodiscard]] std::uint64_t id() const { return std::uint64_t{id_high} << 32U | id_low; }
};

}  // namespace mote::sim
