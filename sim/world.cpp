#include "sim/world.h"

#include <cmath>

namespace mote::sim {
namespace {

// Each returns by how much it has multiplied the amount.
double scale(Animated<double>& amount, double factor) {
  amount.value *= factor;
  for (double& value : amount.values) value *= factor;
  return factor;
}

double scale(std::int64_t& amount, double factor) {
  if (amount == 0) return 1;
  const auto before = static_cast<double>(amount);
  // Capped to stay an integer; anything this large is refused by validation.
  amount = std::max<std::int64_t>(std::llround(std::min(before * factor, 1e18)), 1);
  return static_cast<double>(amount) / before;
}

bool is_parent(const World& world, const Emitter& emitter) {
  return std::ranges::any_of(world.emitters, [&](const Emitter& other) {
    const auto* children = std::get_if<Children>(&other.emission);
    return children != nullptr && children->parent == emitter.name;
  });
}

}  // namespace

Lineage lineage_of(const World& world, const Emitter& emitter) {
  Lineage lineage{&emitter};
  while (const auto* children = std::get_if<Children>(&lineage.front()->emission)) {
    const auto parent = std::ranges::find(world.emitters, children->parent, &Emitter::name);
    if (parent == world.emitters.end() || lineage.size() == kMaxGenerations) return {};
    lineage.insert(lineage.begin(), &*parent);
  }
  return lineage;
}

Selection emitters_where(const World& world, bool (*chosen)(const Emitter&)) {
  Selection selection;
  for (const Emitter& emitter : world.emitters) selection.push_back(chosen(emitter));
  return selection;
}

bool acts_on(const Values<std::string>& names, const Emitter& emitter) {
  return names.items.empty() || std::ranges::count(names.items, emitter.name) > 0;
}

void scale_particles(World& world, double factor) {
  for (Emitter& emitter : world.emitters) {
    if (is_parent(world, emitter)) continue;
    const auto dimming = static_cast<float>(
        1 / std::visit([&](auto& emission) { return scale(emission.amount, factor); }, emitter.emission));
    if (emitter.contacts) {
      emitter.size = {emitter.size.low * std::cbrt(dimming), emitter.size.high * std::cbrt(dimming)};
    } else if (is_blended(emitter)) {
      emitter.opacity = std::min(emitter.opacity * dimming, 1.0F);
    } else if (emitter.draw != Draw::spheres) {
      emitter.brightness = {emitter.brightness.low * dimming, emitter.brightness.high * dimming};
    }
  }
}

}  // namespace mote::sim
