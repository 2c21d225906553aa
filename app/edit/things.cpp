#include "app/edit/things.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/assets/load_files.h"
#include "app/edit/file_paths.h"
#include "app/edit/keys.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr std::array kKindNames{"emitter", "force", "collider", "camera", "film", "world"};

template <class World, class Visit>
void visit_list(World& world, Thing::Kind kind, Visit visit) {
  if (kind == Thing::emitter) visit(world.emitters);
  if (kind == Thing::force) visit(world.forces);
  if (kind == Thing::collider) visit(world.colliders);
}

std::size_t count_of(const Scene& scene, Thing::Kind kind) {
  std::size_t count = 1;
  visit_list(scene.world, kind, [&count](const auto& list) { count = list.size(); });
  return count;
}

// Calls visit(names) with the `emitters` of each force and collider.
void for_each_target_list(sim::World& world, auto visit) {
  const auto of_held = [&visit](auto& held) { visit(held.emitters.items); };
  for (sim::Force& force : world.forces) std::visit(of_held, force);
  for (sim::Collider& collider : world.colliders) std::visit(of_held, collider);
}

// "jet" gives "jet-2" if it is taken, and "jet-2" gives "jet-3".
std::string free_name(const sim::World& world, std::string name) {
  const std::size_t dash = name.find_last_not_of("0123456789");
  const std::string stem = dash != std::string::npos && name[dash] == '-' ? name.substr(0, dash) : name;
  for (int number = 2; std::ranges::count(world.emitters, name, &sim::Emitter::name) > 0; ++number)
    name = fmt::format("{}-{}", stem, number);
  return name;
}

}  // namespace

std::vector<Thing> things_in(const Scene& scene) {
  std::vector<Thing> things;
  for (std::size_t number = 0; number < kKindNames.size(); ++number) {
    const auto kind = static_cast<Thing::Kind>(number);
    for (std::size_t index = 0; index < count_of(scene, kind); ++index) things.push_back({kind, index});
  }
  return things;
}

Thing nearest_thing(const Scene& scene, Thing thing) {
  const std::size_t count = count_of(scene, thing.kind);
  return count == 0 ? things_in(scene).front() : Thing{thing.kind, std::min(thing.index, count - 1)};
}

std::string title_of(const Scene& scene, Thing thing) {
  if (thing.kind == Thing::emitter) return scene.world.emitters.at(thing.index).name;
  std::string title = kKindNames.at(thing.kind);
  visit_listed(scene, thing, [&title](const auto& held) { title = sim::name_of(held); });
  return title;
}

std::string path_of(Thing thing) {
  if (thing.is_in_a_list()) return fmt::format("{}[{}]", kKindNames.at(thing.kind), thing.index);
  return thing.kind == Thing::world ? "" : kKindNames.at(thing.kind);
}

Thing add_emitter(Scene& scene, double seconds) {
  sim::Emitter emitter;
  emitter.name = free_name(scene.world, emitter.name);
  emitter.position = scene.camera.at(seconds).target;
  emitter.spread = 30;
  scene.world.emitters.push_back(emitter);
  return {Thing::emitter, scene.world.emitters.size() - 1};
}

Thing duplicate(Scene& scene, Thing thing) {
  sim::World& world = scene.world;
  visit_list(world, thing.kind, [&](auto& list) {
    const auto copy = list.at(thing.index);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(thing.index) + 1, copy);
  });
  if (thing.kind == Thing::emitter) {
    const std::string& original = world.emitters[thing.index].name;
    const std::string& name = world.emitters[thing.index + 1].name = free_name(world, original);
    for_each_target_list(world, [&](std::vector<std::string>& names) {
      if (std::ranges::count(names, original) > 0) names.push_back(name);
    });
  }
  return {thing.kind, thing.index + 1};
}

void remove(Scene& scene, Thing thing) {
  if (thing.kind == Thing::emitter) {
    const std::string& name = scene.world.emitters.at(thing.index).name;
    for_each_target_list(scene.world, [&name](std::vector<std::string>& names) {
      if (std::ranges::count(names, name) < std::ssize(names)) std::erase(names, name);
    });
  }
  visit_list(scene.world, thing.kind,
             [&](auto& list) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(thing.index)); });
}

void rename_emitter(sim::World& world, std::size_t index, const std::string& name) {
  const std::string old = world.emitters.at(index).name;
  if (name.empty() || name == old) return;
  world.emitters[index].name.clear();
  const std::string fresh = world.emitters[index].name = free_name(world, name);
  for_each_target_list(world,
                       [&](std::vector<std::string>& names) { std::ranges::replace(names, old, fresh); });
  for (sim::Emitter& emitter : world.emitters) {
    auto* children = std::get_if<sim::Children>(&emitter.emission);
    if (children != nullptr && children->parent == old) children->parent = fresh;
  }
}

Thing emit_from_mesh(Scene& scene, Thing selected, const std::filesystem::path& mesh,
                     const std::filesystem::path& folder, double seconds) {
  Scene edited = scene;
  if (selected.kind != Thing::emitter) {
    selected = add_emitter(edited, seconds);
    rename_emitter(edited.world, selected.index, mesh.stem());
  }
  sim::Shape& shape = edited.world.emitters.at(selected.index).shape;
  if (!std::holds_alternative<sim::MeshShape>(shape)) shape = sim::MeshShape{};
  sim::File<sim::Mesh>& file = std::get<sim::MeshShape>(shape).file;
  float& fit = std::get<sim::MeshShape>(shape).fit;
  file = {path_from(folder, mesh)};
  const render::Camera camera = scene.camera.at(seconds);
  const double half_the_view = camera.distance / camera.focal_length(2);
  if (fit == 0) fit = static_cast<float>(rounded(half_the_view, half_the_view / 10));
  load_files(edited, folder);
  if (!file.content) throw BadInput(file.problem);
  scene = std::move(edited);
  return selected;
}

}  // namespace mote::app
