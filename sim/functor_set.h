// A bag of functors of several types that is trivially copyable, so that it can be a kernel's argument.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "sim/param.h"

namespace mote::sim {

template <class Functor, std::size_t Capacity>
struct Several {
  std::uint32_t count = 0;
  std::array<Functor, Capacity> items{};

  bool operator==(const Several&) const = default;

  template <class Visit>
  MOTE_HD void for_each(Visit& visit, std::uint32_t first = 0) const {
    // Bounded by the capacity too: a device that misreads `count` must live to report it.
    MOTE_NO_UNROLL
    for (std::uint32_t index = first; index < count && index < Capacity; ++index) visit(items[index]);
  }

  // The same, for a short `visit` on the hot path. One functor is the usual number, and needs no loop.
  template <class Visit>
  MOTE_HD void for_each_hot(Visit& visit) const {
    if (count > 0) visit(items[0]);
    for_each(visit, 1);
  }
};

template <class Variant, std::size_t Capacity>
struct FunctorSet;

// One array for each type, so that applying them needs neither a tag nor a virtual call.
template <class... Functors, std::size_t Capacity>
struct FunctorSet<std::variant<Functors...>, Capacity> : Several<Functors, Capacity>... {
  bool operator==(const FunctorSet&) const = default;

  void add(const std::variant<Functors...>& functor) {
    std::visit(
        [this]<class Functor>(const Functor& held) {
          Several<Functor, Capacity>& group = *this;
          group.items.at(group.count++) = held;
        },
        functor);
  }

  [[nodiscard]] bool has_room() const { return size() < Capacity; }

  template <class Visit>
  MOTE_HD void for_each(Visit visit) const {
    (Several<Functors, Capacity>::for_each(visit), ...);
  }

  template <class Visit>
  MOTE_HD void for_each_hot(Visit visit) const {
    (Several<Functors, Capacity>::for_each_hot(visit), ...);
  }

  [[nodiscard]] MOTE_HD std::uint32_t size() const { return (Several<Functors, Capacity>::count + ...); }
};

}  // namespace mote::sim
