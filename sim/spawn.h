// The functor that turns a birth number into a new particle, for an emitter that stands still. Source builds
// on it for all others.
#pragma once

#include "sim/functor_set.h"
#include "sim/functors.h"

namespace mote::sim {

struct Spawn {
  std::uint64_t key = 0;
  Vec3 position;
  Vec3 direction;
  float cone_depth = 0;  // 1 - cos(spread)
  Range speed;
  Range lifetime;
  FunctorSet<SimpleShape, 1> shape;  // empty for a mesh

  [[nodiscard]] MOTE_HD float lifetime_of(std::uint64_t birth) const {
    return Draws{key, birth}.within(lifetime, Stream::lifetime);
  }

  [[nodiscard]] MOTE_HD Birthplace place(const Draws& draws) const {
    Birthplace found;
    shape.for_each([&](const auto& sampler) { found = sampler(draws); });
    return found;
  }

  [[nodiscard]] MOTE_HD Vec3 velocity(const Draws& draws) const {
    return on_cap(direction, cone_depth, draws.unit(Stream::cone_drop), draws.unit(Stream::cone_turn)) *
           draws.within(speed, Stream::speed);
  }

  MOTE_HD Motion operator()(std::uint64_t birth) const {
    const Draws draws{key, birth};
    return {position + place(draws).offset, velocity(draws)};
  }

  static constexpr const char* kName = "spawn";
  static constexpr void describe(auto field) {
    field(&Spawn::key, Param{.key = "key"});
    field(&Spawn::position, Param{.key = "position"});
    field(&Spawn::direction, Param{.key = "direction"});
    field(&Spawn::cone_depth, Param{.key = "cone_depth"});
    field(&Spawn::speed, Param{.key = "speed"});
    field(&Spawn::lifetime, Param{.key = "lifetime"});
    field(&Spawn::shape, Param{.key = "shape"});
  }
};

}  // namespace mote::sim
