// A force that another project wrote, as bytes.
//
// Its size is fixed, so every struct that holds it has one layout whatever the project's forces are. Only the
// few sources that include sim/own_list.h know those forces, and only they are compiled again for them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/param.h"

namespace mote::sim {

struct OwnFunctor {
  static constexpr std::size_t kBytes = 128;
  static constexpr std::size_t kAlignment = alignof(float4);

  alignas(kAlignment) std::array<std::byte, kBytes> bytes{};
  std::uint32_t type = 0;  // its place in the project's list

  bool operator==(const OwnFunctor&) const = default;
  static constexpr const char* kName = "own_functor";
  static constexpr void describe(auto field) {
    field(&OwnFunctor::bytes, Param{.key = "bytes"});
    field(&OwnFunctor::type, Param{.key = "type"});
  }
};

// Calls visit(functor) with the type that it really has. Only sim/own_list.h defines this, so a source that
// applies forces and does not know the list fails to compile.
template <class Visit>
MOTE_HD void visit_own(const OwnFunctor& own, Visit visit);

}  // namespace mote::sim
