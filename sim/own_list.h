// The forces of the project that is being built: none, unless mote_add_forces() has named some. Every source
// that includes this must be on the list in cmake/own_forces.cmake.
#pragma once

#include <tuple>

#include "sim/functors/own_functor.h"

#ifdef MOTE_HAS_OWN_FORCES
#include "mote_own_forces.h"
#else
#define MOTE_OWN_FORCES
#endif

using MoteOwnForces = std::tuple<MOTE_OWN_FORCES>;  // out here, where the project's names mean its own types

namespace mote::sim {

template <std::size_t kIndex, class Visit>
MOTE_HD void visit_own_from([[maybe_unused]] const OwnFunctor& own, [[maybe_unused]] Visit& visit) {
  constexpr std::size_t kCount = std::tuple_size_v<MoteOwnForces>;
  if constexpr (kIndex < kCount) {
    using Functor = std::tuple_element_t<kIndex, MoteOwnForces>;
    static_assert(std::is_trivially_copyable_v<Functor>, "a force reaches the GPU as a copy of its bytes");
    static_assert(sizeof(Functor) <= OwnFunctor::kBytes, "a force may take at most 128 bytes");
    static_assert(alignof(Functor) <= OwnFunctor::kAlignment, "a force may be aligned to at most 16 bytes");
    if (kIndex + 1 == kCount || own.type == kIndex) {
      visit(*reinterpret_cast<const Functor*>(own.bytes.data()));
    } else {
      visit_own_from<kIndex + 1>(own, visit);
    }
  }
}

template <class Visit>
MOTE_HD void visit_own(const OwnFunctor& own, Visit visit) {
  visit_own_from<0>(own, visit);
}

}  // namespace mote::sim
