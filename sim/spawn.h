// The functor that turns a birth number into a new particle.
#pragma once

#include <numbers>

#include "sim/emitter.h"
#include "sim/functor_set.h"
#include "sim/motion.h"

namespace mote::sim {

struct Spawn {
  std::uint64_t key = 0;
  Vec3 position;
  Vec3 direction;
  float cone_depth = 0;  // 1 - cos(spread)
  Range speed;
  Range lifetime;
  FunctorSet<Shape, 1> shape;

  static Spawn from(const Emitter& emitter, std::int64_t seed) {
    Spawn spawn{.key = emitter_key(seed, emitter.name),
                .position = emitter.position,
                .direction = normalized(emitter.direction),
                .cone_depth = static_cast<float>(1 - std::cos(emitter.spread * std::numbers::pi / 180)),
                .speed = emitter.speed,
                .lifetime = emitter.lifetime,
                .shape = {}};
    spawn.shape.add(emitter.shape);
    return spawn;
  }

  [[nodiscard]] MOTE_HD float lifetime_of(std::uint64_t birth) const {
    return Draws{key, birth}.within(lifetime, Stream::lifetime);
  }

  MOTE_HD Motion operator()(std::uint64_t birth) const {
    const Draws draws{key, birth};
    const Vec3 heading =
        on_cap(direction, cone_depth, draws.unit(Stream::cone_drop), draws.unit(Stream::cone_turn));
    Motion motion{position, heading * draws.within(speed, Stream::speed)};
    shape.for_each([&](const auto& offset) { motion.position = position + offset(draws); });
    return motion;
  }

  bool operator==(const Spawn&) const = default;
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
