#include "app/bench/verify.h"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace mote::app {
namespace {

constexpr std::uint32_t kRuns = 251;
constexpr std::uint32_t kRunSlots = 32;
constexpr float kTolerance = 1e-3F;

bool agree(const sim::Particle& found, const sim::Particle& expected) {
  const auto close = [](sim::Vec3 a, sim::Vec3 b) { return length(a - b) <= kTolerance * (1 + length(b)); };
  return found.age() == expected.age() && found.lifetime() == expected.lifetime() &&
         close(found.motion().position, expected.motion().position) &&
         close(found.motion().velocity, expected.motion().velocity);
}

}  // namespace

double verify_state(sim::Backend& backend, const sim::Simulation& simulation) {
  double heights = 0;
  double alive = 0;
  for (const sim::Step& launched : simulation.launched()) {
    sim::Step from_birth = launched;
    from_birth.ring.fresh = launched.ring.capacity;
    const sim::Dynamics::Uniform whole_step = launched.dynamics.uniform(launched.step_seconds);
    const std::uint32_t stride = std::max(launched.slots / kRuns, kRunSlots);
    for (std::uint32_t first = 0; first < launched.slots; first += stride) {
      std::uint32_t index = first;
      for (const sim::Particle& found :
           download_particles(backend, launched, first, std::min(kRunSlots, launched.slots - first))) {
        if (!agree(found, from_birth.advanced(index++, whole_step))) {
          throw std::runtime_error(fmt::format("the timed code left a wrong particle in slot {}", index - 1));
        }
        heights += found.position_age.y;
        alive += found.alive() ? 1 : 0;
      }
    }
  }
  return heights / alive;
}

void verify_close(const char* what, double found, double expected, double relative_tolerance) {
  if (std::abs(found - expected) <= relative_tolerance * std::abs(expected)) return;
  throw std::runtime_error(
      fmt::format("the timed code is wrong: {} is {:.6g}, and should be {:.6g}", what, found, expected));
}

}  // namespace mote::app
