#include "sim/rules.h"

#include "sim/births.h"
#include "sim/make_source.h"

namespace mote::sim {
namespace {

std::vector<Generation> generations_of(const World& world, const Lineage& lineage, DynamicsMaker& dynamics_of,
                                       Tables& tables) {
  std::vector<Generation> generations;
  for (const Emitter* emitter : lineage) {
    if (const auto* children = std::get_if<Children>(&emitter->emission)) {
      for (Generation& ancestor : generations)
        ancestor.descendants *= static_cast<std::uint64_t>(children->amount);
      generations.back().breeds = children->on;
    }
    const Dynamics& dynamics = dynamics_of(*emitter);
    generations.push_back({make_source(world, *emitter, tables), dynamics, dynamics.pace()});
  }
  return generations;
}

Tier tier_of(const Emitter& emitter, const std::vector<Generation>& generations) {
  const Generation& own = generations.back();
  if (generations.size() > 1 || own.dynamics.solids.count > 0) return Tier::full;
  return own.dynamics.fields.count == 0 && own.source.group == 1 && spawn_is_enough(emitter) ? Tier::plain
                                                                                             : Tier::fields;
}

}  // namespace

Rules::Rules(Backend& backend, const World& world, const Selection& selection, std::int64_t step)
    : tables_(backend), steps_(world.emitters.size()), step_(step), animated_(has_animated_dynamics(world)) {
  DynamicsMaker dynamics_of(world, {step - longest_life_in_steps(world) - 2, step + kStepsAhead}, tables_);
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Emitter& emitter = world.emitters[index];
    if (!selection[index] || slots_needed(world, emitter) == 0) continue;
    const Lineage lineage = lineage_of(world, emitter);
    const std::vector<Generation> generations = generations_of(world, lineage, dynamics_of, tables_);
    Step& blank = steps_[index];
    blank.pace = generations.back().pace;
    blank.spawn = generations.back().source.spawn;
    blank.dynamics = generations.back().dynamics;
    blank.tier = tier_of(emitter, generations);
    blank.longest_life = static_cast<float>(longest_life(lineage));
    blank.lineage = tables_.keep(generations);
  }
}

}  // namespace mote::sim
