#include "sim/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mote::sim {
namespace {

constexpr std::size_t kMaxNameBytes = 200;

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

bool Validator::check(const std::string& name, const Param& param, const KeyPath& path) {
  return ((param.optional || !name.empty()) && name.size() <= kMaxNameBytes) ||
         refuse(path, fmt::format("a name must be from 1 to {} bytes long", kMaxNameBytes));
}

bool Validator::check_length(std::size_t length, const Param& param, const KeyPath& path) {
  return static_cast<double>(length) <= param.valid.high ||
         refuse(path, fmt::format("there are {}, and a scene may have at most {}", length, param.valid.high));
}

bool Validator::check_times(const std::vector<float>& times, std::size_t values, const KeyPath& path,
                            bool in_seconds) {
  if (times.size() != values)
    return refuse(path, fmt::format("it has {} times but {} values", times.size(), values));
  if (times.empty() || times.size() > kMaxCurveKeys) {
    return refuse(path,
                  fmt::format("it has {} keys, and must have from 1 to {}", times.size(), kMaxCurveKeys));
  }
  const auto is_allowed = [in_seconds](float time) {
    return in_seconds ? std::abs(time) <= kMaxSeconds : time >= 0 && time <= 1;
  };
  return (std::ranges::all_of(times, is_allowed) && std::ranges::is_sorted(times)) ||
         refuse(path, in_seconds ? "times must be seconds in rising order, from -1e+09 to 1e+09"
                                 : "times must be in rising order, from 0 (birth) to 1 (death)");
}

}  // namespace mote::sim
