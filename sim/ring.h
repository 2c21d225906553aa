// Births as arithmetic. Birth number n happens at start + (n / group) * interval and owns slot n mod capacity
// of its emitter's ring. The ring outlasts the longest life, so nothing is dropped and no atomic hands out
// slots.
#pragma once

#include <cstdint>
#include <cstring>

#include "sim/clock.h"
#include "sim/param.h"

namespace mote::sim {

// The ring at one moment. A slot's rank counts back from the newest birth, which has rank 0.
struct Ring {
  Ticks newest_age = 0;
  Ticks interval = 0;
  double newest_age_seconds = 0;
  double interval_seconds = 0;
  std::uint64_t newest = 0;  // its birth number
  std::uint32_t head = 0;    // its slot
  std::uint32_t capacity = 0;
  std::uint32_t group = 1;  // births that share a moment
  std::uint32_t born = 0;   // ranks from here on have had no particle yet
  std::uint32_t fresh = 0;  // ranks below this are not in memory yet

  [[nodiscard]] MOTE_HD std::uint32_t rank_of(std::uint32_t slot) const {
    return head - slot + (slot > head ? capacity : 0);
  }

  [[nodiscard]] MOTE_HD std::uint64_t birth_number(std::uint32_t rank) const { return newest - rank; }

  // Moments of birth count back as ranks do.
  [[nodiscard]] MOTE_HD std::uint32_t moment_of(std::uint32_t rank) const {
    return group == 1 ? rank : rank / group;
  }

  [[nodiscard]] MOTE_HD Ticks age(std::uint32_t moment) const { return newest_age + interval * moment; }

  // From the clock, since a sum of steps would drift. It is rounded down, so that `age < lifetime` is as
  // true in floats as it is exactly, and the live count is right even at a billion births a second.
  [[nodiscard]] MOTE_HD float age_seconds(std::uint32_t moment) const {
    double seconds = fma(interval_seconds, static_cast<double>(moment), newest_age_seconds);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &seconds, sizeof bits);
    bits &= ~std::uint64_t{0} << 29U;  // the mantissa bits that a float has
    std::memcpy(&seconds, &bits, sizeof bits);
    return static_cast<float>(seconds);
  }

  static constexpr const char* kName = "ring";
  static constexpr void describe(auto field) {
    field(&Ring::newest_age, Param{.key = "newest_age"});
    field(&Ring::interval, Param{.key = "interval"});
    field(&Ring::newest_age_seconds, Param{.key = "newest_age_seconds"});
    field(&Ring::interval_seconds, Param{.key = "interval_seconds"});
    field(&Ring::newest, Param{.key = "newest"});
    field(&Ring::head, Param{.key = "head"});
    field(&Ring::capacity, Param{.key = "capacity"});
    field(&Ring::group, Param{.key = "group"});
    field(&Ring::born, Param{.key = "born"});
    field(&Ring::fresh, Param{.key = "fresh"});
  }
};

}  // namespace mote::sim
