// The rules that span parameters.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sim/births.h"
#include "sim/contacts/history.h"
#include "sim/host_memory.h"
#include "sim/make_dynamics.h"
#include "sim/validate.h"

namespace mote::sim {
namespace {

constexpr double kMostAnimatedSteps = 1e5;  // each takes a row of every Reel
constexpr double kMostFamilySteps = 1e5;    // a child's age is a float sum, which drifts

std::string emitter_path(std::size_t index, const char* key) {
  return fmt::format("emitter[{}].{}", index, key);
}

bool has_emitter(const World& world, const std::string& name) {
  return std::ranges::find(world.emitters, name, &Emitter::name) != world.emitters.end();
}

std::string no_such_emitter(const World& world, const std::string& name) {
  constexpr std::size_t kShown = 8;
  return fmt::format("no emitter is named {:.60?}; the scene has {::?}", name,
                     world.emitters | std::views::take(kShown) | std::views::transform(&Emitter::name));
}

}  // namespace

void Validator::check_together(const World& world, const MemoryBudget& budget) {
  if (world.emitters.size() > kMaxEmitters) return;
  check_looks(world);
  if (std::isfinite(budget.bytes)) check_memory(world, budget);
  check_names(world);
  check_targets(world);
  check_contacts(world);
  for (std::size_t index = 0; index < world.emitters.size(); ++index) check_births(world, index);
}

void Validator::check_targets(const World& world) {
  const auto check_list = [&](const char* list, std::size_t index, const Values<std::string>& names) {
    for (const std::string& name : names.items | std::views::take(kMaxValues)) {
      if (!has_emitter(world, name))
        problems_.push_back({fmt::format("{}[{}].emitters", list, index), no_such_emitter(world, name)});
    }
  };
  for (std::size_t index = 0; index < std::min(world.forces.size(), kMaxForces); ++index)
    check_list("force", index, emitters_of(world.forces[index]));
  for (std::size_t index = 0; index < std::min(world.colliders.size(), kMaxColliders); ++index) {
    check_list("collider", index, body_of(world.colliders[index]).emitters);
    const auto* mesh = std::get_if<MeshCollider>(&world.colliders[index]);
    if (mesh != nullptr && mesh->file.content && mesh->file.content->triangles.empty()) {
      problems_.push_back(
          {fmt::format("collider[{}].file", index),
           fmt::format("{}: it has only points, and a collider needs triangles", mesh->file.path)});
    }
  }
}

void Validator::check_births(const World& world, std::size_t index) {
  const Emitter& emitter = world.emitters[index];
  const double steps = double{emitter.lifetime.high} * static_cast<double>(world.steps_per_second);
  if (steps > kMostAnimatedSteps && !emitter.contacts && has_animated_dynamics(world)) {
    problems_.push_back(
        {emitter_path(index, "lifetime"),
         fmt::format("where forces or colliders are animated, a life may last {:g} steps, and this is {:g}",
                     kMostAnimatedSteps, steps)});
  }
  if (const auto* children = std::get_if<Children>(&emitter.emission))
    return check_family(world, index, *children);
  if (emitter.stop <= emitter.start && emitter.stop < kMaxSeconds)
    problems_.push_back({emitter_path(index, "stop"),
                         fmt::format("it must be after `start`, which is {:g} s", emitter.start)});
}

void Validator::check_family(const World& world, std::size_t index, const Children& children) {
  const Emitter& emitter = world.emitters[index];
  const auto refuse_key = [&](const char* key, std::string reason) {
    problems_.push_back({emitter_path(index, key), std::move(reason)});
  };
  if (emitter.start != Emitter{}.start || emitter.stop != Emitter{}.stop)
    refuse_key(emitter.start != 0 ? "start" : "stop",
               "children are born when their parent says; set this on the first ancestor");
  if (children.parent.empty()) return refuse_key("parent", "children need the name of their parent emitter");
  if (!has_emitter(world, children.parent))
    return refuse_key("parent", no_such_emitter(world, children.parent));

  const Lineage lineage = lineage_of(world, emitter);
  const double steps = longest_life(lineage) * static_cast<double>(world.steps_per_second);
  if (lineage.empty()) {
    refuse_key("parent",
               fmt::format("its ancestors must lead to an emitter with no parent, in at most {} generations",
                           kMaxGenerations));
  } else if (steps > kMostFamilySteps) {
    refuse_key("lifetime", fmt::format("with its ancestors', a life may last {:g} steps, and this is {:.4g}",
                                       kMostFamilySteps, steps));
  }
}

void Validator::check_names(const World& world) {
  const auto first = world.emitters.begin();
  for (auto emitter = first; emitter != world.emitters.end(); ++emitter) {
    if (std::ranges::find(first, emitter, emitter->name, &Emitter::name) == emitter) continue;
    problems_.push_back(
        {emitter_path(static_cast<std::size_t>(emitter - first), "name"),
         fmt::format("another emitter is already named {:?}; names must differ", emitter->name)});
  }
}

void Validator::check_memory(const World& world, const MemoryBudget& budget) {
  double slots = 0;
  double bytes = 0;
  double most = 0;
  std::size_t largest = 0;
  for (std::size_t index = 0; index < world.emitters.size(); ++index) {
    const Emitter& emitter = world.emitters[index];
    const auto spoils_the_count = [&](const Problem& problem) {
      return std::ranges::any_of(lineage_of(world, emitter), [&](const Emitter* member) {
        return std::ranges::any_of(
            std::array{"lifetime", "every", "start", "stop", name_of(member->emission)},
            [&](const char* key) {
              return problem.key == emitter_path(member - world.emitters.data(), key);
            });
      });
    };
    if (std::ranges::any_of(problems_, spoils_the_count)) continue;
    const double needed = slots_needed(world, emitter);
    const double with_tint = is_tinted(emitter) ? 1 + double{sizeof(Tint)} / kBytesPerSlot : 1;
    slots += needed;
    bytes += needed * (is_points(emitter) ? kBytesPerSlot : budget.bytes_per_sprite) * with_tint;
    if (problems_.empty()) bytes += needed * drawing_bytes_per_slot(world, emitter, budget);
    if (emitter.contacts) bytes += needed * History::kMostBytesPerSphere;
    if (needed > most) {
      most = needed;
      largest = index;
    }
  }

  const auto refuse_largest = [&](std::string reason) {
    problems_.push_back(
        {emitter_path(largest, name_of(world.emitters[largest].emission)), std::move(reason)});
  };
  if (bytes > budget.bytes) {
    refuse_largest(
        fmt::format("{:.4g} particles need {} of {}, and {} is available; use fewer, or shorter lifetimes",
                    slots, format_bytes(bytes), budget.kind, format_bytes(budget.bytes)));
  } else if (most > kMaxSlotsPerEmitter) {
    refuse_largest(
        fmt::format("one emitter holds at most {:g} particles, and this needs {:.4g}; split it in two",
                    kMaxSlotsPerEmitter, most));
  }
}

}  // namespace mote::sim
