// The rules that span the settings of a look.
#include <fmt/format.h>

#include <algorithm>

#include "sim/births.h"
#include "sim/drawing/depth_sort.h"
#include "sim/drawing/trails.h"
#include "sim/validate.h"

namespace mote::sim {
namespace {

// A shader reads each of these from one buffer.
constexpr double kMostSortedSlots = 3e7;
constexpr double kMostTrailSamples = 3e7;
static_assert(kMostSortedSlots + kMaxEmitters * Simulation::kSlotAlignment <= kVertexBuffers.slots_per_page);

double sprite_slots(const World& world) {
  double slots = 0;
  for (const Emitter& emitter : world.emitters)
    slots += is_sprites(emitter) ? slots_needed(world, emitter) : 0;
  return slots;
}

}  // namespace

void Validator::check_looks(const World& world) {
  const bool numbers_are_good = problems_.empty();
  bool sorted = false;
  for (std::size_t index = 0; index < world.emitters.size(); ++index) {
    const Emitter& emitter = world.emitters[index];
    const auto refuse_key = [&](const char* key, std::string reason) {
      problems_.push_back({fmt::format("emitter[{}].{}", index, key), std::move(reason)});
    };
    const auto needs_sprites = [&](const char* key, bool used) {
      if (!used || emitter.draw == Draw::sprites) return;
      refuse_key(key, fmt::format("it is only for sprites, and this emitter draws {}",
                                  names_of(emitter.draw).at(static_cast<std::size_t>(emitter.draw))));
    };
    needs_sprites("blend", emitter.blend != Blend::add);
    needs_sprites("sprite", emitter.sprite != Sprite::disc);
    needs_sprites("texture", !emitter.texture.path.empty());
    if (emitter.draw == Draw::spheres && emitter.stretch > 0)
      refuse_key("stretch", "spheres do not stretch; give them a `trail`");
    if (is_points(emitter) && emitter.trail > 0)
      refuse_key("trail", "points have no trails; draw sprites, or give the points a `stretch`");
    if (!numbers_are_good || is_points(emitter)) continue;

    const double samples =
        slots_needed(world, emitter) * static_cast<double>(TrailPlan(world, emitter).samples);
    if (samples > kMostTrailSamples) {
      refuse_key("trail",
                 fmt::format("an emitter's trails may pass through {:g} places, and these need {:.4g}; "
                             "use fewer particles or `trail_segments`",
                             kMostTrailSamples, samples));
    }
    if (is_blended(emitter) && !std::exchange(sorted, true) && sprite_slots(world) > kMostSortedSlots) {
      refuse_key("blend", fmt::format("with alpha blending, a scene may have {:g} sprites and spheres, and "
                                      "this has {:.4g}",
                                      kMostSortedSlots, sprite_slots(world)));
    }
  }
}

double drawing_bytes_per_slot(const World& world, const Emitter& emitter, const MemoryBudget& budget) {
  if (is_points(emitter)) return 0;
  const double copies = budget.bytes_per_sprite / kBytesPerSlot;
  const bool sorted = emitter.draw == Draw::sprites && std::ranges::any_of(world.emitters, is_blended);
  return static_cast<double>(TrailPlan(world, emitter).samples) * budget.bytes_per_sprite +
         (sorted ? kSortBytesPerSlot + copies * sizeof(std::uint32_t) : 0);
}

}  // namespace mote::sim
