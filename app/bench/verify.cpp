#include "app/bench/verify.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

namespace mote::app {
namespace {

constexpr std::uint32_t kRuns = 251;
constexpr std::uint32_t kRunSlots = 32;
constexpr float kTolerance = 1e-3F;
constexpr int kStraysAllowed = 2;  // a last bit can put a bounce in the next step on a GPU
constexpr double kChaoticShare =
    0.5;  // fields and solids blow such bits up, in particles that are old enough
constexpr double kBlocksHigh = 16;

// Children have their `own_age`, from a moment that the back ends find a little differently.
bool agree(const sim::Particle& found, const sim::Particle& expected, bool own_age) {
  const auto close = [](sim::Vec3 a, sim::Vec3 b) { return length(a - b) <= kTolerance * (1 + length(b)); };
  return std::abs(found.age() - expected.age()) <= (own_age ? kTolerance : 0) &&
         found.lifetime() == expected.lifetime() &&
         close(found.motion().position, expected.motion().position) &&
         close(found.motion().velocity, expected.motion().velocity);
}

// Each channel's share of all the light, in blocks. One block is centred on the picture, so that a picture
// which is only a dot does not straddle four.
std::map<std::array<std::int64_t, 3>, double> shares_of(const Picture& picture, int width) {
  const auto pixels = static_cast<std::int64_t>(picture.values.size() / picture.channels);
  const std::int64_t height = pixels / width;
  const auto block_of = [&](std::int64_t place, std::int64_t extent) {
    return std::llround(kBlocksHigh * (static_cast<double>(2 * place + 1 - extent)) /
                        static_cast<double>(2 * height));
  };
  const double total = std::reduce(picture.values.begin(), picture.values.end(), 0.0);
  std::map<std::array<std::int64_t, 3>, double> shares;
  for (std::int64_t pixel = 0; pixel < pixels; ++pixel) {
    for (std::int64_t channel = 0; channel < 3; ++channel) {
      const float light = picture.values[pixel * picture.channels + channel];
      if (light != 0)
        shares[{block_of(pixel % width, width), block_of(pixel / width, height), channel}] += light / total;
    }
  }
  return shares;
}

}  // namespace

void verify_same_picture(const Picture& found, const Picture& expected, int width, double particles) {
  auto differences = shares_of(found, width);
  for (const auto& [block, share] : shares_of(expected, width)) differences[block] -= share;
  double misplaced = 0;
  for (const auto& [block, difference] : differences) misplaced += std::abs(difference);
  // The two draw different random particles, and the baseline's bounces are rougher.
  if (misplaced < 0.1 + 20 / std::sqrt(particles)) return;
  throw std::runtime_error(
      fmt::format("the timed code is wrong: its picture differs from the baseline's by {:.0f}% of the light",
                  100 * misplaced));
}

double verify_state(sim::Backend& backend, const sim::Simulation& simulation) {
  double heights = 0;
  double alive = 0;
  for (const sim::Step& launched : simulation.launched()) {
    int strays = 0;
    int sampled = 0;
    const std::uint32_t stride = std::max(launched.slots / kRuns, kRunSlots);
    for (std::uint32_t first = 0; first < launched.slots; first += stride) {
      std::uint32_t index = first;
      for (const sim::Particle& found :
           download_particles(backend, launched, first, std::min(kRunSlots, launched.slots - first))) {
        strays += agree(found, replayed(launched, index++), launched.are_children()) ? 0 : 1;
        ++sampled;
        heights += found.alive() ? found.position_age.y : 0;
        alive += found.alive() ? 1 : 0;
      }
    }
    const bool chaotic = backend.is_cuda() && launched.tier != sim::Tier::plain;
    if (strays > kStraysAllowed + (chaotic ? kChaoticShare * sampled : 0))
      throw std::runtime_error(
          fmt::format("the timed code left {} wrong particles in {} slots", strays, sampled));
  }
  return heights / alive;
}

void verify_close(const char* what, double found, double expected, double relative_tolerance) {
  if (std::abs(found - expected) <= relative_tolerance * std::abs(expected)) return;
  throw std::runtime_error(
      fmt::format("the timed code is wrong: {} is {:.6g}, and should be {:.6g}", what, found, expected));
}

}  // namespace mote::app
