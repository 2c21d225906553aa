// The things in a scene that can be selected, and edits to them that reach beyond one value.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "app/scene/scene.h"

namespace mote::app {

struct Thing {
  enum Kind : std::uint8_t { emitter, force, collider, camera, film, world };

  Kind kind = emitter;
  std::size_t index = 0;

  [[nodiscard]] bool is_in_a_list() const { return kind <= collider; }
  bool operator==(const Thing&) const = default;
};

std::vector<Thing> things_in(const Scene& scene);
// `thing`, or its nearest neighbour if an edit has taken it away.
Thing nearest_thing(const Scene& scene, Thing thing);
// An emitter's name, or the type of anything else.
std::string title_of(const Scene& scene, Thing thing);
// As in "emitter[2]". That of the world is empty, since its keys stand at the top level.
std::string path_of(Thing thing);

// Calls visit(object) with an emitter, or with what a force or a collider holds.
template <class SomeScene, class Visit>
void visit_listed(SomeScene& scene, Thing thing, Visit visit) {
  if (thing.kind == Thing::emitter) visit(scene.world.emitters.at(thing.index));
  if (thing.kind == Thing::force) std::visit(visit, scene.world.forces.at(thing.index));
  if (thing.kind == Thing::collider) std::visit(visit, scene.world.colliders.at(thing.index));
}

// Calls visit(setting) if `object` has a parameter of this key and type.
template <class Setting, class Object, class Visit>
void with_setting(Object& object, std::string_view key, Visit visit) {
  sim::for_each_param(object, [&]<class Member>(Member& member, const sim::Param& param) {
    if constexpr (std::is_same_v<std::remove_const_t<Member>, Setting>) {
      if (param.key == key) visit(member);
    }
  });
}

// These return what they have made. An emitter goes in the middle of the view, as that is at `seconds`.
Thing add_emitter(Scene& scene, double seconds = 0);
Thing duplicate(Scene& scene, Thing thing);

// A force or collider that named only this emitter goes on naming it, since with no names it would act on
// all. The validator then points at it.
void remove(Scene& scene, Thing thing);

// Children, forces and colliders follow. A name that is taken gets a number.
void rename_emitter(sim::World& world, std::size_t index, const std::string& name);

// Makes the mesh the shape of `selected` if that is an emitter, or else of a new one, at a size that suits
// the view. Paths start from `folder`. Throws BadInput, and changes nothing, if the file is no mesh.
Thing emit_from_mesh(Scene& scene, Thing selected, const std::filesystem::path& mesh,
                     const std::filesystem::path& folder, double seconds = 0);

}  // namespace mote::app
