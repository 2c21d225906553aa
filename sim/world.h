// Everything that decides where particles are. Their state is a function of this and the time alone.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/emitter.h"

namespace mote::sim {

constexpr std::size_t kMaxEmitters = 1024;
constexpr std::size_t kMaxForces = 64;
constexpr std::size_t kMaxColliders = 64;
constexpr std::size_t kMaxGenerations = 4;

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
    field(&World::forces, Param{.key = "force",
                                .valid = {0, kMaxForces},
                                .help = "Acts on the particles of every emitter, or of those named. A scene "
                                        "has only the forces that it lists."});
    field(
        &World::colliders,
        Param{.key = "collider", .valid = {0, kMaxColliders}, .help = "A solid that particles bounce off."});
  }
};

// An emitter's ancestors, the first of them first, and then the emitter itself.
using Lineage = std::vector<const Emitter*>;

// Empty if a parent is missing, or if there are too many generations.
Lineage lineage_of(const World& world, const Emitter& emitter);

// Some of a world's emitters, by index.
using Selection = std::vector<bool>;
Selection emitters_where(const World& world, bool (*chosen)(const Emitter&));

// `names` are a force's or a collider's `emitters`.
bool acts_on(const Values<std::string>& names, const Emitter& emitter);

inline bool has_contacts(const Emitter& emitter) { return emitter.contacts.has_value(); }
inline bool is_points(const Emitter& emitter) { return emitter.draw == Draw::points; }
inline bool is_sprites(const Emitter& emitter) { return !is_points(emitter); }

// Multiplies the number of particles, and dims or thins each so that the picture stays as it was. Parents
// keep their number, since more rockets would be other fireworks. Spheres that touch keep their total volume.
void scale_particles(World& world, double factor);

}  // namespace mote::sim
