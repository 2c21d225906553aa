// Random draws with no state: each is a hash of the emitter's key, the birth number and what it is for.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/param.h"

namespace mote::sim {

using uint = std::uint32_t;
#include "sim/hash.inl"

// What a draw is for. The numbers decide what saved scenes look like: add to them, never renumber.
enum class Stream : std::uint8_t {
  lifetime = 0,
  speed = 1,
  cone_drop = 2,
  cone_turn = 3,
  size = 4,
  brightness = 5,
  palette = 6,
  outward = 7,
  shape = 8,  // and the seven after it
  angle = 32,
  spin = 33,
  puff = 34,
};

struct Draws {
  std::uint64_t key;
  std::uint64_t birth;

  [[nodiscard]] MOTE_HD uint bits(Stream stream, uint index = 0) const {
    return random_bits(static_cast<uint>(key), static_cast<uint>(key >> 32U), static_cast<uint>(birth),
                       static_cast<uint>(birth >> 32U), static_cast<uint>(stream) + index);
  }

  // Uniform in [0, 1).
  [[nodiscard]] MOTE_HD float unit(Stream stream, uint index = 0) const {
    return static_cast<float>(static_cast<int>(bits(stream, index) >> 8U)) * 0x1p-24F;
  }

  [[nodiscard]] MOTE_HD uint below(uint end, Stream stream) const {
    return static_cast<uint>(std::uint64_t{bits(stream)} * end >> 32U);
  }

  [[nodiscard]] MOTE_HD float within(Range range, Stream stream) const {
#ifdef __CUDA_ARCH__
    if (range.low == range.high) return range.low;  // saves the hash; on the CPU it would stop vectorising
#endif
    return lesser(mad(range.high - range.low, unit(stream), range.low), range.high);
  }
};

// From the name and not the place in the list, so that adding or moving an emitter changes no other.
constexpr std::uint64_t emitter_key(std::int64_t seed, std::string_view name) {
  const auto stir = [](std::uint64_t x) {  // SplitMix64's output function
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  };
  std::uint64_t key = stir(static_cast<std::uint64_t>(seed) + 0x9e3779b97f4a7c15U);
  for (const char letter : name) key = stir(key + static_cast<unsigned char>(letter));
  return key;
}

}  // namespace mote::sim
