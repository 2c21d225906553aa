#include "sim/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/births.h"
#include "sim/host_memory.h"

namespace mote::sim {
namespace {

constexpr std::size_t kMaxNameBytes = 200;

std::string emitter_path(std::size_t index, const char* key) {
  return fmt::format("emitter[{}].{}", index, key);
}

}  // namespace

MemoryBudget budget_of(const Backend& backend) {
  constexpr double kShareForParticles = 0.95;  // pictures and the driver need some too
  return {static_cast<double>(backend.free_bytes()) * kShareForParticles, kBytesPerSlot,
          backend.is_cuda() ? "GPU memory" : "memory"};
}

std::string allowed_range(const Param& param) {
  return fmt::format("from {:g} to {:g}{}{}", param.valid.low, param.valid.high,
                     *param.unit == '\0' ? "" : " ", param.unit);
}

bool Validator::refuse(const KeyPath& path, std::string reason) {
  problems_.push_back({path.text(), std::move(reason)});
  return false;
}

bool Validator::refuse_number(double value, const Param& param, const KeyPath& path) {
  if (std::isnan(value)) return refuse(path, "NaN is not a number; it must be " + allowed_range(param));
  return refuse(path, fmt::format("{:.7g} is out of range; it must be {}", value, allowed_range(param)));
}

bool Validator::check(Vec3 vector, const Param& param, const KeyPath& path) {
  if (!check(vector.x, param, path) || !check(vector.y, param, path) || !check(vector.z, param, path))
    return false;
  return !param.direction || vector != Vec3{} || refuse(path, "a direction cannot be zero; try [0, 1, 0]");
}

bool Validator::check(Range range, const Param& param, const KeyPath& path) {
  if (!check(range.low, param, path) || !check(range.high, param, path)) return false;
  return range.low <= range.high ||
         refuse(path,
                fmt::format("low ({}) is above high ({}); a range is [low, high]", range.low, range.high));
}

bool Validator::check(Color color, const Param& param, const KeyPath& path) {
  return check(color.r, param, path) && check(color.g, param, path) && check(color.b, param, path);
}

bool Validator::check(const std::string& name, const Param& /*param*/, const KeyPath& path) {
  return (!name.empty() && name.size() <= kMaxNameBytes) ||
         refuse(path, fmt::format("a name must be from 1 to {} bytes long", kMaxNameBytes));
}

bool Validator::check_length(std::size_t length, const Param& param, const KeyPath& path) {
  return static_cast<double>(length) <= param.valid.high ||
         refuse(path, fmt::format("there are {}, and a scene may have at most {}", length, param.valid.high));
}

bool Validator::check_times(const std::vector<float>& times, std::size_t values, const KeyPath& path) {
  if (times.size() != values)
    return refuse(path, fmt::format("it has {} times but {} values", times.size(), values));
  if (times.empty() || times.size() > kMaxCurveKeys) {
    return refuse(path,
                  fmt::format("it has {} keys, and must have from 1 to {}", times.size(), kMaxCurveKeys));
  }
  const bool within_life = std::ranges::all_of(times, [](float time) { return time >= 0 && time <= 1; });
  return (within_life && std::ranges::is_sorted(times)) ||
         refuse(path, "times must be in rising order, from 0 (birth) to 1 (death)");
}

void Validator::check_together(const World& world, const MemoryBudget& budget) {
  if (world.emitters.size() > kMaxEmitters) return;
  if (std::isfinite(budget.bytes)) check_memory(world, budget);
  check_names(world);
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
      return problem.key == emitter_path(index, "lifetime") ||
             problem.key == emitter_path(index, name_of(emitter.emission));
    };
    if (std::ranges::any_of(problems_, spoils_the_count)) continue;
    const double needed = slots_needed(emitter);
    slots += needed;
    bytes += needed * (emitter.draw == Draw::sprites ? budget.bytes_per_sprite : kBytesPerSlot);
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
