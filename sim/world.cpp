#include "sim/world.h"

#include <cmath>

namespace mote::sim {
namespace {

double scaled(double amount, double factor) { return amount * factor; }

std::int64_t scaled(std::int64_t amount, double factor) {
  // Capped to stay an integer; anything this large is refused by validation.
  const double wanted = std::min(static_cast<double>(amount) * factor, 1e18);
  return amount == 0 ? 0 : std::max<std::int64_t>(std::llround(wanted), 1);
}

}  // namespace

World part_drawn_as(World world, Draw draw) {
  Emitter empty;
  empty.emission = Burst{0};
  std::ranges::replace_if(
      world.emitters, [draw](const Emitter& emitter) { return emitter.draw != draw; }, empty);
  return world;
}

void scale_particles(World& world, double factor) {
  for (Emitter& emitter : world.emitters) {
    std::visit(
        [&](auto& emission) {
          const auto before = static_cast<double>(emission.amount);
          emission.amount = scaled(emission.amount, factor);
          if (before == 0) return;
          const auto dimming = static_cast<float>(before / static_cast<double>(emission.amount));
          emitter.brightness = {emitter.brightness.low * dimming, emitter.brightness.high * dimming};
        },
        emitter.emission);
  }
}

}  // namespace mote::sim
