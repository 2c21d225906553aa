// Exact sums of light for the price of one 64-bit addition a particle.
//
// A pixel's red, green and blue share one word, with 21, 21 and 22 bits. An addition that overflows a field
// carries into its neighbour. Whoever made it can tell from the old value, and books the correction in a
// second, wide image. Field plus correction is then the true sum, in whatever order the additions came.
#pragma once

#include <array>

#include "sim/points/splat.h"

namespace mote::sim {

using WideLight = std::array<std::int64_t, 3>;

constexpr std::uint32_t kFieldBits = 21;
constexpr std::uint32_t kFieldEnd = 1U
                                    << kFieldBits;  // a deposit from here up goes straight to the wide image

MOTE_HD std::uint64_t packed(const Deposit& deposit) {
  return deposit.red | std::uint64_t{deposit.green} << kFieldBits |
         std::uint64_t{deposit.blue} << (2 * kFieldBits);
}

MOTE_HD WideLight unpacked(std::uint64_t word) {
  return {static_cast<std::int64_t>(word % kFieldEnd),
          static_cast<std::int64_t>((word >> kFieldBits) % kFieldEnd),
          static_cast<std::int64_t>(word >> (2 * kFieldBits))};
}

MOTE_HD WideLight widened(const Deposit& deposit) { return {deposit.red, deposit.green, deposit.blue}; }

MOTE_HD bool carries(std::uint64_t old, std::uint64_t added) {
  constexpr std::uint64_t kFieldStarts = std::uint64_t{kFieldEnd} << kFieldBits | kFieldEnd;
  const std::uint64_t sum = old + added;
  return ((old ^ added ^ sum) & kFieldStarts) != 0 || sum < old;
}

MOTE_HD WideLight correction(std::uint64_t old, std::uint64_t added) {
  const WideLight before = unpacked(old);
  const WideLight wanted = unpacked(added);
  const WideLight after = unpacked(old + added);
  return {before[0] + wanted[0] - after[0], before[1] + wanted[1] - after[1],
          before[2] + wanted[2] - after[2]};
}

MOTE_HD WideLight sum_of(const WideLight& a, const WideLight& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

MOTE_HD float4 as_light(const WideLight& sum, float unit) {
  return {static_cast<float>(sum[0]) * unit, static_cast<float>(sum[1]) * unit,
          static_cast<float>(sum[2]) * unit, 0};
}

}  // namespace mote::sim
