#include "sim/make_dynamics.h"

#include <algorithm>
#include <functional>

#include "sim/strides.h"

namespace mote::sim {
namespace {

bool is_still(const Force& force) {
  return std::visit([](const auto& held) { return held.animations.empty(); }, force);
}

// Gives a list's item as it stands at a step.
template <class Item>
using Frames = std::function<Item(std::int64_t step)>;

template <class Item>
Reel<Item> make_reel(const std::vector<Frames<Item>>& items, Window window, bool animated, Tables& tables) {
  if (!animated) window.last = window.first;
  std::vector<Item> frames;
  for (std::int64_t step = window.first; step <= window.last; ++step) {
    for (const Frames<Item>& item : items) frames.push_back(item(step));
  }
  return {tables.keep(std::move(frames)), window.first, static_cast<std::uint32_t>(items.size()),
          static_cast<std::uint32_t>(window.last - window.first)};
}

double middle_of(std::int64_t step, double step_seconds) {
  return (static_cast<double>(step) + 0.5) * step_seconds;
}

template <class Functor>
Frames<AnyForce> frames_of(const Applied<Functor>& force, double step_seconds, Tables& /*tables*/) {
  return
      [&force, step_seconds](std::int64_t step) { return prepared(force.at(middle_of(step, step_seconds))); };
}

Frames<AnyForce> frames_of(const Applied<VectorField>& force, double step_seconds, Tables& tables) {
  const Table<Vec3> vectors = tables.share(force.file.content->values, force.file.content);
  return [&force, step_seconds, vectors](std::int64_t step) {
    const VectorField now = force.at(middle_of(step, step_seconds));
    return GridForce{vectors, now.file.content->lattice.placed(now.scale, now.position), now.strength,
                     now.tile};
  };
}

// Each form is grown by the particles' clearance, which then costs the kernel nothing.
Geometry geometry_of(const PlaneCollider& plane, float clearance, Tables& /*tables*/) {
  return HalfSpace{normalized(plane.normal), clearance};
}

Geometry geometry_of(const SphereCollider& sphere, float clearance, Tables& /*tables*/) {
  const float side = sphere.container ? -1 : 1;
  return Ball{greater(mad(side, clearance, sphere.radius), 0), side};
}

Geometry geometry_of(const BoxCollider& box, float clearance, Tables& /*tables*/) {
  const float side = box.container ? -1 : 1;
  return Block{mad({clearance, clearance, clearance}, side, box.size * 0.5F), side};
}

// Whether what a mesh encloses spans most of it. A bowl, or an open room with closed things in it, has no
// inside to keep particles in. Its walls hold them all the same.
bool is_closed(const Grid<float>& distances, const Mesh& mesh) {
  const Lattice& lattice = distances.lattice;
  const float cell = (lattice.high.x - lattice.low.x) / lattice.cells().x;
  Vec3 first = lattice.cells();
  Vec3 last;
  const float* distance = distances.values.data();
  for (std::int32_t z = 0; z < lattice.layers; ++z) {
    for (std::int32_t y = 0; y < lattice.rows; ++y) {
      for (std::int32_t x = 0; x < lattice.columns; ++x) {
        if (*distance++ >= -cell) continue;
        const Vec3 at{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        first = clamped(first, {}, at);
        last = clamped(last, at, lattice.cells());
      }
    }
  }
  const auto volume = [](Vec3 sides) { return sides.x * sides.y * sides.z; };
  const Vec3 with_walls = last - first + Vec3{4, 4, 4};
  return first.x <= last.x && 2 * volume(with_walls) > volume((mesh.high - mesh.low) * (1 / cell));
}

Geometry geometry_of(const MeshCollider& mesh, float clearance, Tables& tables) {
  const std::shared_ptr<const Grid<float>> grid =
      distances_to(mesh.file.content, static_cast<int>(mesh.resolution));
  const Fit fit = mesh.file.content->fitted(mesh.fit);
  const Lattice lattice = grid->lattice.placed(fit.scale, fit.offset);
  const float cell = (lattice.high.x - lattice.low.x) / lattice.cells().x;
  const bool contains = mesh.container && is_closed(*grid, *mesh.file.content);
  return DistanceField{tables.share(grid->values, grid), lattice, fit.scale, cell, cell + clearance,
                       contains ? -1.0F : 1.0F};
}

bool is_plain(const Collider* collider) {
  const auto* plane = std::get_if<PlaneCollider>(collider);
  return plane != nullptr && plane->is_still() && plane->on_contact == Response::bounce;
}

}  // namespace

bool has_animated_dynamics(const World& world) {
  return !std::ranges::all_of(world.forces, is_still) ||
         !std::ranges::all_of(world.colliders, &Body::is_still, body_of);
}

const Dynamics& DynamicsMaker::operator()(const Emitter& emitter) {
  Cast cast{{}, {}, emitter.clearance};
  for (const Force& force : world_.forces) {
    if (acts_on(emitters_of(force), emitter)) cast.forces.push_back(&force);
  }
  for (const Collider& collider : world_.colliders) {
    if (acts_on(body_of(collider).emitters, emitter)) cast.colliders.push_back(&collider);
  }
  for (const auto& [known, dynamics] : made_) {
    if (known == cast) return dynamics;
  }
  Dynamics dynamics;
  dynamics.step_seconds = 1 / static_cast<double>(world_.steps_per_second);
  add_forces(cast, dynamics);
  add_colliders(cast, dynamics);
  return made_.emplace_back(std::move(cast), dynamics).second;
}

void DynamicsMaker::add_forces(const Cast& cast, Dynamics& dynamics) {
  std::vector<Frames<AnyForce>> fields;
  bool animated = false;
  for (const Force* any : cast.forces) {
    animated |= !is_still(*any);
    std::visit(
        [&]<class Functor>(const Applied<Functor>& force) {
          if constexpr (std::is_constructible_v<UniformForce, Functor>) {
            if (is_still(*any) && dynamics.forces.has_room())
              return dynamics.forces.add(prepared<Functor>(force));
          }
          fields.push_back(frames_of(force, dynamics.step_seconds, tables_));
        },
        *any);
  }
  dynamics.fields = make_reel(fields, window_, animated, tables_);
}

void DynamicsMaker::add_colliders(const Cast& cast, Dynamics& dynamics) {
  if (cast.colliders.size() <= Dynamics::kByValue && std::ranges::all_of(cast.colliders, is_plain)) {
    for (const Collider* collider : cast.colliders) {
      const auto& plane = std::get<PlaneCollider>(*collider);
      const Vec3 normal = EulerAngles(plane.rotation.value).whole(normalized(plane.normal));
      dynamics.planes.add(Plane{mad(normal, cast.clearance, plane.position.value), normal, plane.restitution,
                                plane.friction});
    }
    return;
  }
  std::vector<Frames<Solid>> solids;
  bool animated = false;
  for (const Collider* collider : cast.colliders) {
    const Body& body = body_of(*collider);
    animated |= !body.is_still();
    const Geometry geometry =
        std::visit([&](const auto& form) { return geometry_of(form, cast.clearance, tables_); }, *collider);
    solids.emplace_back(
        [&body, geometry, strides = Strides(body, world_.steps_per_second)](std::int64_t step) {
          return Solid{geometry, strides.at(step), body.restitution, body.friction, body.on_contact};
        });
  }
  dynamics.solids = make_reel(solids, window_, animated, tables_);
}

}  // namespace mote::sim
