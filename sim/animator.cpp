#include "sim/animator.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "sim/error.h"
#include "sim/validate.h"

namespace mote::sim {
namespace {

Simulation checked_simulation(const World& world) {
  Validator validator;
  validator.check(world);
  validator.check_together(world, {});  // the memory is the caller's concern
  std::string message;
  for (const auto& [key, reason] : validator.problems())
    message += fmt::format("{}{}: {}", message.empty() ? "" : "\n", key, reason);
  if (!message.empty()) throw BadInput(message);
  return Simulation(world);
}

}  // namespace

Animator::Animator(Backend& backend, const World& world)
    : backend_(backend), simulation_(checked_simulation(world)), steps_per_second_(world.steps_per_second) {}

std::size_t Animator::bytes() const {
  return std::reduce(simulation_.page_bytes().begin(), simulation_.page_bytes().end());
}

std::vector<ParticleSpan> Animator::advance(std::span<std::byte> memory, double seconds) {
  if (memory.size() < bytes())
    throw BadInput(fmt::format("the particles need {} bytes, and were given {}", bytes(), memory.size()));
  if (reinterpret_cast<std::uintptr_t>(memory.data()) % alignof(float4) != 0)
    throw BadInput("the particles' memory must start on a multiple of 16 bytes, as a float4 does");
  if (std::isnan(seconds) || seconds < 0 || seconds > kMaxSeconds)
    throw BadInput(fmt::format("the time must be from 0 to {:g} s, and is {}", kMaxSeconds, seconds));
  if (std::exchange(last_memory_, memory.data()) != memory.data()) simulation_.forget_state();

  std::vector<float4*> pages;
  for (const std::size_t page_bytes : simulation_.page_bytes()) {
    pages.push_back(reinterpret_cast<float4*>(memory.data()));
    memory = memory.subspan(page_bytes);
  }
  simulation_.advance(backend_, pages, ticks_at(seconds, steps_per_second_));

  std::vector<ParticleSpan> spans;
  for (const Segment& segment : simulation_.segments()) {
    const float4* page = pages[segment.page];
    spans.push_back({segment.emitter, page + segment.positions, page + segment.velocities, segment.slots});
  }
  return spans;
}

}  // namespace mote::sim
