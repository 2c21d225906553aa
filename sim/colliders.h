// A collider as the user describes it.
#pragma once

#include "sim/forces.h"
#include "sim/mesh/mesh.h"
#include "sim/response.h"

namespace mote::sim {

constexpr Param kMeshFileParam{.key = "file",
                               .help = "An OBJ, PLY, STL or glTF file, relative to the scene file."};
constexpr Param kFitParam =
    extent_param("fit", "Centres the mesh and makes it this long. At 0 it keeps the file's own coordinates.");

// What all colliders have.
struct Body {
  Animated<Vec3> position;
  Animated<Vec3> rotation;
  Response on_contact = Response::bounce;
  float restitution = 0.5F;
  float friction = 0;
  Values<std::string> emitters;
  bool visible = false;
  Color color{0.35F, 0.35F, 0.38F};

  [[nodiscard]] bool is_still() const { return position.is_still() && rotation.is_still(); }

  bool operator==(const Body&) const = default;
  static constexpr const char* kName = "collider";
  static void describe(auto field) {
    field(&Body::position, position_param("Its centre, or any point on a plane."));
    field(&Body::rotation, kRotationParam);
    field(&Body::on_contact,
          Param{.key = "on_contact", .help = "What happens to a particle that touches it."});
    field(&Body::restitution,
          Param{.key = "restitution",
                .valid = {0, 1},
                .slider = {0, 1},
                .help = "The share of the speed into the surface that a bounce gives back."});
    field(&Body::friction, Param{.key = "friction",
                                 .valid = {0, 100},
                                 .slider = {0, 1},
                                 .help = "Coulomb friction, which slows bounces and slides. 0 is ice."});
    field(&Body::emitters, kEmittersParam);
    field(&Body::visible, Param{.key = "visible", .help = "Draws the collider."});
    field(&Body::color, Param{.key = "color", .valid = {0, 1}, .help = "Its colour, if it is drawn."});
  }
};

// An endless wall or floor. Everything behind it is solid.
struct PlaneCollider : Body {
  Vec3 normal{0, 1, 0};

  bool operator==(const PlaneCollider&) const = default;
  static constexpr const char* kName = "plane";
  static void describe(auto field) {
    field(&PlaneCollider::normal, direction_param("normal", "Points to the side where particles may be."));
    Body::describe(field);
  }
};

struct SphereCollider : Body {
  float radius = 0.5F;
  bool container = false;

  bool operator==(const SphereCollider&) const = default;
  static constexpr const char* kName = "sphere";
  static void describe(auto field) {
    field(&SphereCollider::radius, Param{.key = "radius",
                                         .unit = "m",
                                         .valid = kSolidSizes,
                                         .slider = {0, 5},
                                         .help = "The sphere's radius."});
    field(&SphereCollider::container, kContainerParam);
    Body::describe(field);
  }
};

struct BoxCollider : Body {
  Vec3 size{1, 1, 1};
  bool container = false;

  bool operator==(const BoxCollider&) const = default;
  static constexpr const char* kName = "box";
  static void describe(auto field) {
    field(&BoxCollider::size, Param{.key = "size",
                                    .unit = "m",
                                    .valid = kSolidSizes,
                                    .slider = {0, 10},
                                    .help = "The full length of the box along x, y and z."});
    field(&BoxCollider::container, kContainerParam);
    Body::describe(field);
  }
};

struct MeshCollider : Body {
  File<Mesh> file;
  float fit = 0;
  std::int64_t resolution = 128;
  bool container = false;

  bool operator==(const MeshCollider&) const = default;
  static constexpr const char* kName = "mesh";
  static void describe(auto field) {
    field(&MeshCollider::file, kMeshFileParam);
    field(&MeshCollider::fit, kFitParam);
    field(&MeshCollider::resolution,
          Param{.key = "resolution",
                .valid = {8, 512},
                .slider = {16, 256},
                .help = "Cells along the longest side. Particles stay about one cell off the mesh."});
    field(&MeshCollider::container, kContainerParam);
    Body::describe(field);
  }
};

using Collider = std::variant<PlaneCollider, SphereCollider, BoxCollider, MeshCollider>;

inline const Body& body_of(const Collider& collider) {
  return *std::visit([](const Body& body) { return &body; }, collider);
}

// Where particles find the collider at `seconds`, which is where it is to be drawn: it moves evenly within
// each step.
Pose pose_at(const Body& body, double seconds, std::int64_t steps_per_second);

}  // namespace mote::sim
