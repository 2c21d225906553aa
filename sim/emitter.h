// An emitter as the user describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "sim/colliders.h"
#include "sim/emitter_look.h"

namespace mote::sim {

constexpr Limits kAmount{0, 1e12};
constexpr double kMaxSeconds = 1e9;

struct Rate {
  Animated<double> amount = 1000.0;

  bool operator==(const Rate&) const = default;
  static constexpr const char* kName = "rate";
  static void describe(auto field) {
    field(&Rate::amount, Param{.key = kName,
                               .unit = "1/s",
                               .valid = kAmount,
                               .slider = {0, 1e6},
                               .help = "Births a second, evenly spaced."});
  }
};

struct Count {
  std::int64_t amount = 1000;

  bool operator==(const Count&) const = default;
  static constexpr const char* kName = "count";
  static void describe(auto field) {
    field(&Count::amount, Param{.key = kName,
                                .valid = kAmount,
                                .slider = {0, 1e6},
                                .help = "Particles alive in the steady state. Sets the rate to match."});
  }
};

struct Burst {
  std::int64_t amount = 1000;
  double every = 0;

  bool operator==(const Burst&) const = default;
  static constexpr const char* kName = "burst";
  static void describe(auto field) {
    field(&Burst::amount, Param{.key = kName,
                                .valid = kAmount,
                                .slider = {0, 1e6},
                                .help = "Particles born all at once, at the start time."});
    field(&Burst::every, Param{.key = "every",
                               .unit = "s",
                               .valid = {0, kMaxSeconds},
                               .slider = {0, 10},
                               .help = "The time from one burst to the next. At 0 there is only one."});
  }
};

struct Children {
  std::int64_t amount = 10;
  std::string parent{};
  Trigger on = Trigger::death;

  bool operator==(const Children&) const = default;
  static constexpr const char* kName = "children";
  static void describe(auto field) {
    field(&Children::amount, Param{.key = kName,
                                   .valid = kAmount,
                                   .slider = {0, 1e4},
                                   .help = "Particles born from each particle of `parent`."});
    field(
        &Children::parent,
        Param{.key = "parent", .optional = true, .help = "The name of the emitter that has these children."});
    field(
        &Children::on,
        Param{.key = "on", .help = "Children are born at their parent's death, or at its first collision."});
  }
};

using Emission = std::variant<Rate, Count, Burst, Children>;

struct MeshShape {
  File<Mesh> file;
  float fit = 0;
  bool vertex_colors = true;

  bool operator==(const MeshShape&) const = default;
  static constexpr const char* kName = "mesh";
  static void describe(auto field) {
    field(&MeshShape::file, kMeshFileParam);
    field(&MeshShape::fit, kFitParam);
    field(&MeshShape::vertex_colors,
          Param{.key = "vertex_colors",
                .help = "Tints each particle with the mesh's colour where it is born."});
  }
};

using Shape = Joined<SimpleShape, std::variant<MeshShape>>;

// Where two emitters' spheres meet, they take the mean damping, the mean friction and the lesser cohesion.
struct Contacts {
  float restitution = 0.2F;
  float friction = 0.3F;
  float cohesion = 0;

  bool operator==(const Contacts&) const = default;
  static constexpr const char* kName = "contacts";
  static void describe(auto field) {
    field(&Contacts::restitution,
          Param{.key = "restitution",
                .valid = {0, 1},
                .slider = {0, 1},
                .help = "The share of their closing speed that two spheres part with."});
    field(&Contacts::friction, Param{.key = "friction",
                                     .valid = {0, 100},
                                     .slider = {0, 1},
                                     .help = "Coulomb friction between spheres. More makes steeper heaps."});
    field(&Contacts::cohesion,
          Param{.key = "cohesion",
                .unit = "m/s²",
                .valid = {0, 1e4},
                .slider = {0, 100},
                .help = "How hard touching spheres hold each other. At 9.81, one can hang from another."});
  }
};

// All that decides an emitter's state. With contacts, `size` does too.
struct EmitterMotion {
  std::string name = "emitter";
  Shape shape;
  Animated<Vec3> position;
  Animated<Vec3> rotation;
  Emission emission;
  double start = 0;
  double stop = kMaxSeconds;
  Range lifetime{2, 2};
  Vec3 direction{0, 1, 0};
  float spread = 0;
  Range speed{1, 1};
  Range outward;
  float inherit_velocity = 0;
  float clearance = 0;
  Values<Color> palette;
  std::optional<Contacts> contacts;

  bool operator==(const EmitterMotion&) const = default;
  static constexpr const char* kName = "motion";
  static void describe(auto field) {
    describe_births(field);
    describe_flight(field);
  }

  static void describe_births(auto field) {
    using E = EmitterMotion;
    const auto moment = [](const char* key, const char* help) {
      return Param{
          .key = key, .unit = "s", .valid = {-kMaxSeconds, kMaxSeconds}, .slider = {-10, 10}, .help = help};
    };
    field(&E::name,
          Param{.key = "name", .help = "Unique in the scene. It seeds the emitter's random draws."});
    field(&E::shape, Param{.key = "shape", .help = "The region in which particles are born."});
    field(&E::position,
          position_param("The centre of the shape. For children, it is measured from their parent."));
    field(&E::rotation, kRotationParam);
    field(&E::emission, Param{.help = "How the number of particles is given."});
    field(&E::start, moment("start", "When the first particle is born. Below 0, the scene opens under way."));
    field(&E::stop, moment("stop", "No particle is born from this time on. The default is never."));
    field(&E::lifetime, Param{.key = "lifetime",
                              .unit = "s",
                              .valid = {0.001, 86400},
                              .slider = {0.001, 10},
                              .help = "How long a particle lives."});
  }

  static void describe_flight(auto field) {
    using E = EmitterMotion;
    field(&E::direction, direction_param("direction", "The axis of the cone that particles leave in."));
    field(&E::spread, Param{.key = "spread",
                            .unit = "degrees",
                            .valid = {0, 180},
                            .slider = {0, 180},
                            .help = "The cone's half-angle. 180 is every direction."});
    field(
        &E::speed,
        Param{
            .key = "speed", .unit = "m/s", .valid = {0, 1e6}, .slider = {0, 30}, .help = "Speed at birth."});
    field(&E::outward,
          Param{.key = "outward",
                .unit = "m/s",
                .valid = {-1e6, 1e6},
                .slider = {-10, 10},
                .help = "A further speed, along a surface's normal or away from a volume's middle."});
    field(&E::inherit_velocity,
          Param{.key = "inherit_velocity",
                .valid = {-100, 100},
                .slider = {0, 1},
                .help =
                    "The share of the emitter's own velocity, or the parent's, that particles start with."});
    field(&E::clearance,
          extent_param("clearance", "How far a particle's centre stays from colliders: its radius."));
    field(&E::palette,
          Param{.key = "palette",
                .valid = {0, 1},
                .help = "Tints, of which each particle takes one. A parent's children take the same."});
    field(
        &E::contacts,
        Param{.key = "contacts",
              .help = "Makes the particles spheres of diameter `size`, which collide with all other such."});
  }
};

struct Emitter : EmitterMotion, EmitterLook {
  bool operator==(const Emitter&) const = default;
  static constexpr const char* kName = "emitter";
  static void describe(auto field) {
    EmitterMotion::describe(field);
    EmitterLook::describe(field);
  }
};

// Whether its particles have colours of their own, which take four bytes a slot.
inline bool is_tinted(const EmitterMotion& emitter) {
  const auto* mesh = std::get_if<MeshShape>(&emitter.shape);
  return !emitter.palette.items.empty() ||
         (mesh != nullptr && mesh->vertex_colors && mesh->file.content && mesh->file.content->has_colors);
}

}  // namespace mote::sim
