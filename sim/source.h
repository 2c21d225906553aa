// Spawn for any emitter: one that moves, turns, changes its rate, is a mesh, or is born of another.
#pragma once

#include "sim/functors/mesh_sampler.h"
#include "sim/spawn.h"
#include "sim/track.h"

namespace mote::sim {

// What a child starts from. An emitter with no parent has the default.
struct Cradle {
  Motion parent;
  Vec3 up{0, 1, 0};
};

struct Source {
  Spawn spawn;
  MeshSampler mesh;  // if the spawn has no shape
  Track<Vec3> position;
  Track<Vec3> rotation;
  Track<RateKey> rate;
  Table<Tint> palette;
  double start = 0;
  double interval = 0;
  std::uint32_t group = 1;     // births that share a moment
  std::uint32_t siblings = 1;  // births that share a tint
  Range outward;
  float inherit_velocity = 0;

  // Of an emitter with no parent. From the number and not the age, so that it is the same in every launch.
  [[nodiscard]] MOTE_HD double seconds_of(std::uint64_t birth) const {
    return fma(static_cast<double>(group == 1 ? birth : birth / group), interval, start);
  }

  // Births are numbered at the highest rate. Where the rate is lower, only those happen at which the number
  // due passes a whole one.
  [[nodiscard]] MOTE_APART bool happens(std::uint64_t birth) const {
    constexpr double kOffset = 0.618;  // keeps round figures, and their rounding, off the whole numbers
    const auto due = [&](std::uint64_t number) {
      return floor(births_by(rate, seconds_of(number)) + kOffset);
    };
    return rate.values.count == 0 || due(birth + 1) > due(birth);
  }

  MOTE_APART Motion operator()(std::uint64_t birth, double seconds, Cradle cradle) const {
    const Draws draws{spawn.key, birth};
    auto [offset, normal] = spawn.shape.size() == 0 ? mesh(draws) : spawn.place(draws);
    Vec3 velocity = mad(normal, draws.within(outward, Stream::outward), spawn.velocity(draws));
    auto [centre, own_velocity] = trend_at(position, seconds);
    if (rotation.times.count > 0 || taxicab_length(rotation.still) > 0) {
      const Trend degrees = trend_at(rotation, seconds);
      const EulerAngles angles(degrees.value);
      offset = angles.whole(offset);
      velocity = angles.whole(velocity);
      own_velocity = own_velocity + cross(angles.spin(degrees.per_second), offset);
    }
    const Rotation upright = Rotation::upright_on(cradle.up);
    return {cradle.parent.position + upright(centre + offset),
            mad(cradle.parent.velocity + upright(own_velocity), inherit_velocity, upright(velocity))};
  }

  [[nodiscard]] MOTE_APART Tint tint_of(std::uint64_t birth) const {
    if (palette.count == 0) return mesh.tint({spawn.key, birth});
    return palette[Draws{spawn.key, birth / siblings}.below(palette.count, Stream::palette)];
  }

  static constexpr const char* kName = "source";
  static constexpr void describe(auto field) {
    field(&Source::spawn, Param{.key = "spawn"});
    field(&Source::mesh, Param{.key = "mesh"});
    field(&Source::position, Param{.key = "position"});
    field(&Source::rotation, Param{.key = "rotation"});
    field(&Source::rate, Param{.key = "rate"});
    field(&Source::palette, Param{.key = "palette"});
    field(&Source::start, Param{.key = "start"});
    field(&Source::interval, Param{.key = "interval"});
    field(&Source::group, Param{.key = "group"});
    field(&Source::siblings, Param{.key = "siblings"});
    field(&Source::outward, Param{.key = "outward"});
    field(&Source::inherit_velocity, Param{.key = "inherit_velocity"});
  }
};

}  // namespace mote::sim
