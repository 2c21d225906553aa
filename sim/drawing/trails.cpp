#include "sim/drawing/trails.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace mote::sim {
namespace {

// Never negative, since a scene may start before time 0.
std::int64_t modulo(std::int64_t a, std::int64_t b) { return (a % b + b) % b; }

std::int64_t place_of(std::int64_t step, const TrailPlan& plan) {
  return modulo(step / plan.stride, plan.samples);
}

}  // namespace

TrailPlan::TrailPlan(const World& world, const Emitter& emitter) {
  if (emitter.trail == 0) return;
  constexpr double kRoundingOfFloat = 1 - 0x1p-20;  // 0.1F is a little more than 6 steps in 60
  const auto steps_per_second = static_cast<double>(world.steps_per_second);
  const double steps = std::min(emitter.trail, emitter.lifetime.high) * steps_per_second * kRoundingOfFloat;
  stride = std::llround(std::ceil(steps / static_cast<double>(emitter.trail_segments)));
  samples = std::llround(std::ceil(steps / static_cast<double>(stride))) + 1;
  stride_seconds = static_cast<double>(stride) / steps_per_second;
}

void Trails::load(const World& world, const Simulation& simulation) {
  std::vector<Trail> trails;
  page_bytes_.clear();
  for (std::size_t index = 0; index < simulation.segments().size(); ++index) {
    const Segment& segment = simulation.segments()[index];
    const TrailPlan plan(world, world.emitters[segment.emitter]);
    if (plan.samples == 0) continue;
    const std::size_t page = trails.size();
    Trail& trail = trails.emplace_back(Trail{index, plan, {}});
    if (page < trails_.size() && trails_[page].segment == index) trail.held = trails_[page].held;
    trail.held.resize(plan.samples);
    page_bytes_.push_back(plan.samples * segment.slots * kBytesPerSlot);
  }
  trails_ = std::move(trails);
  steps_per_second_ = world.steps_per_second;
}

void Trails::forget_samples() {
  for (Trail& trail : trails_) std::ranges::fill(trail.held, std::nullopt);
}

void Trails::record(Backend& backend, Simulation& simulation, Pages particles, Pages samples, Ticks time) {
  std::map<std::int64_t, std::vector<std::size_t>> missing;  // by step, the trails that lack it
  for (std::size_t page = 0; page < trails_.size(); ++page) {
    Trail& trail = trails_[page];
    const std::int64_t newest = whole_steps(time) - modulo(whole_steps(time), trail.plan.stride);
    trail.newest = place_of(newest, trail.plan);
    trail.newest_age = seconds_at(time - ticks_at_step(newest), steps_per_second_);
    for (std::int64_t back = 0; back < trail.plan.samples; ++back) {
      const std::int64_t step = newest - back * trail.plan.stride;
      if (trail.held[place_of(step, trail.plan)] != step) missing[step].push_back(page);
    }
  }

  for (const auto& [step, pages] : missing) {
    simulation.advance_but_for_spheres(backend, particles, ticks_at_step(step));
    for (const std::size_t page : pages) {
      Trail& trail = trails_[page];
      const Segment& segment = simulation.segments()[trail.segment];
      const std::int64_t place = place_of(step, trail.plan);
      float4* sample = samples[page] + 2 * place * segment.slots;
      const std::size_t bytes = segment.slots * sizeof(float4);
      backend.copy(sample, particles[segment.page] + segment.positions, bytes);
      backend.copy(sample + segment.slots, particles[segment.page] + segment.velocities, bytes);
      trail.held[place] = step;
    }
  }
}

}  // namespace mote::sim
