#include "sim/make_dynamics.h"

#include <algorithm>
#include <functional>

#include "sim/strides.h"

namespace mote::sim {
namespace {

bool is_still(const Force& force) {
  return std::visit([](const auto& held) { return !held.has_keys(); }, force);
}

// Gives a list's item as it stands at a step.
template <class Item>
struct Frames {
  bool is_still;
  std::function<Item(std::int64_t step)> at;
};

template <class Item>
Reel<Item> make_reel(const std::vector<Frames<Item>>& items, Window window, Tables& tables) {
  if (std::ranges::all_of(items, &Frames<Item>::is_still)) window.last = window.first;
  std::vector<Item> frames;
  frames.reserve(items.size() * static_cast<std::size_t>(window.last - window.first + 1));
  for (std::int64_t step = window.first; step <= window.last; ++step) {
    for (const Frames<Item>& item : items)
      frames.push_back(item.is_still && step > window.first ? frames.end()[-std::ssize(items)]
                                                            : item.at(step));
  }
  return {tables.keep(std::move(frames)), window.first, static_cast<std::uint32_t>(items.size()),
          static_cast<std::uint32_t>(window.last - window.first)};
}

double middle_of(std::int64_t step, double step_seconds) {
  return (static_cast<double>(step) + 0.5) * step_seconds;
}

template <class Functor>
AnyForce functor_at(const Applied<Functor>& force, double seconds, Tables& /*tables*/) {
  return prepared(force.at(seconds));
}

AnyForce functor_at(const OwnForce& force, double seconds, Tables& /*tables*/) { return force.at(seconds); }

AnyForce functor_at(const Applied<VectorField>& force, double seconds, Tables& tables) {
  const VectorField now = force.at(seconds);
  const Grid<Vec3>& grid = *now.file.content;
  return GridForce{tables.share(grid.values, now.file.content), grid.lattice.placed(now.scale, now.position),
                   now.strength, now.tile};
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

Geometry geometry_of(const MeshCollider& mesh, float clearance, Tables& tables) {
  const std::shared_ptr<const Distances> grid =
      distances_to(mesh.file.content, static_cast<int>(mesh.resolution));
  const Fit fit = mesh.file.content->fitted(mesh.fit);
  const Lattice lattice = grid->lattice.placed(fit.scale, fit.offset);
  const float cell = lattice.cell_width();
  const bool contains = mesh.container && grid->is_closed;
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
  const auto add = [&](const auto& force) {
    using Functor = decltype(force.at(0));
    if constexpr (std::is_constructible_v<UniformForce, Functor>) {
      if (!force.has_keys() && dynamics.forces.has_room())
        return dynamics.forces.add(prepared<Functor>(force));
    }
    fields.push_back({!force.has_keys(), [&](std::int64_t step) {
                        return functor_at(force, middle_of(step, dynamics.step_seconds), tables_);
                      }});
  };
  for (const Force* force : cast.forces) std::visit(add, *force);
  dynamics.fields = make_reel(fields, window_, tables_);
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
  for (const Collider* collider : cast.colliders) {
    const Body& body = body_of(*collider);
    const Geometry geometry =
        std::visit([&](const auto& form) { return geometry_of(form, cast.clearance, tables_); }, *collider);
    solids.push_back({body.is_still(),
                      [&body, geometry, strides = Strides(body, world_.steps_per_second)](std::int64_t step) {
                        return Solid{geometry, strides.at(step), body.restitution, body.friction,
                                     body.on_contact};
                      }});
  }
  dynamics.solids = make_reel(solids, window_, tables_);
}

}  // namespace mote::sim
