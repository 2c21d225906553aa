// What cannot be combined with contacts, and their limits.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/births.h"
#include "sim/validate.h"

namespace mote::sim {
namespace {

constexpr std::size_t kMostKinds = 256;  // a Grain names its kind in a byte
constexpr double kMostSpheres = 5e8;     // the grid's bins are counted in 31 bits
constexpr float kSmallest = 1e-4F;
constexpr float kMostSizeRatio =
    8;  // cells fit the largest sphere, and hold the cube of this of the smallest
constexpr double kEarliestStart = -600;  // all of that is simulated before the first frame

}  // namespace

void Validator::check_spheres(const World& world, std::size_t index) {
  const Emitter& emitter = world.emitters[index];
  const KeyPath root;
  const KeyPath list = root / "emitter";
  const KeyPath path = list[index];
  if (const auto* children = std::get_if<Children>(&emitter.emission)) {
    const auto parent = std::ranges::find(world.emitters, children->parent, &Emitter::name);
    if (parent != world.emitters.end() && parent->contacts)
      refuse(path / "parent", "an emitter with `contacts` cannot have children");
    if (emitter.contacts)
      refuse(path / "contacts", "children cannot have contacts; use `rate`, `count` or `burst`");
  }
  if (!emitter.contacts) return;
  if (is_points(emitter))
    refuse(path / "draw", R"(points cannot have contacts; draw them as "spheres" or "sprites")");
  if (emitter.trail > 0)
    refuse(path / "trail", "a trail looks back in time, which spheres that touch cannot do quickly");
  if (emitter.size.low < kSmallest)
    refuse(path / "size", fmt::format("with contacts, it must be at least {:g} m", kSmallest));
  if (emitter.start < kEarliestStart) {
    refuse(path / "start",
           fmt::format("with contacts, every step from the start is simulated, so it must be at least {:g} s",
                       kEarliestStart));
  }
}

void Validator::check_contacts(const World& world) {
  float largest = 0;
  for (const Emitter& emitter : world.emitters)
    largest = std::max(largest, emitter.contacts ? emitter.size.high : 0);

  const KeyPath root;
  const KeyPath list = root / "emitter";
  const bool can_count = problems_.empty();
  std::size_t kinds = 0;
  double spheres = 0;
  for (std::size_t index = 0; index < world.emitters.size(); ++index) {
    check_spheres(world, index);
    const Emitter& emitter = world.emitters[index];
    if (!emitter.contacts) continue;
    const KeyPath path = list[index];
    if (emitter.size.low >= kSmallest && emitter.size.low * kMostSizeRatio * 1.0001F < largest) {
      refuse(
          path / "size",
          fmt::format("spheres that touch may differ {:g} times in size, and these go from {:g} to {:g} m; "
                      "a large one can be a collider",
                      kMostSizeRatio, emitter.size.low, largest));
    }
    if (++kinds == kMostKinds + 1)
      refuse(path / "contacts", fmt::format("at most {} emitters may have contacts", kMostKinds));
    const double before = std::exchange(spheres, spheres + (can_count ? slots_needed(world, emitter) : 0));
    if (before <= kMostSpheres && spheres > kMostSpheres) {
      refuse(path / name_of(emitter.emission),
             fmt::format("at most {:g} spheres may touch, and this makes {:.4g}", kMostSpheres, spheres));
    }
  }
}

}  // namespace mote::sim
