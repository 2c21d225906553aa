// Everything that decides where particles are. Their state is a function of this and the time alone.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/emitter.h"

namespace mote::sim {

constexpr std::size_t kMaxEmitters = 1024;

struct World {
  std::int64_t seed = 1;
  std::int64_t steps_per_second = 60;
  std::vector<Emitter> emitters;
  std::vector<Force> forces;
  std::vector<Collider> colliders;

  bool operator==(const World&) const = default;
  static constexpr const char* kName = "world";
  static void describe(auto field) {
    field(&World::seed, Param{.key = "seed",
                              .valid = {0, 1e15},
                              .slider = {0, 100},
                              .help = "Another seed gives other particles with the same look."});
    field(&World::steps_per_second, Param{.key = "steps_per_second",
                                          .unit = "1/s",
                                          .valid = {1, 10000},
                                          .slider = {10, 240},
                                          .help = "How often the simulation steps."});
    // A list's limits are on its length.
    field(&World::emitters,
          Param{.key = "emitter", .valid = {0, kMaxEmitters}, .help = "A source of particles."});
    field(&World::forces,
          Param{.key = "force",
                .valid = {0, kMaxForces},
                .help = "Acts on every particle. A scene has only the forces that it lists."});
    field(
        &World::colliders,
        Param{.key = "collider", .valid = {0, kMaxColliders}, .help = "A solid that particles bounce off."});
  }
};

// The world with no particles in the emitters that are drawn another way. All keep their indices.
World part_drawn_as(World world, Draw draw);

// Multiplies the number of particles, and dims each so that the picture stays as bright.
void scale_particles(World& world, double factor);

}  // namespace mote::sim
