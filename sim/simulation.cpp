#include "sim/simulation.h"

#include <algorithm>
#include <utility>

namespace mote::sim {

Simulation::Rules::Rules(const World& world)
    : step_seconds(1.0F / static_cast<float>(world.steps_per_second)) {
  sources.reserve(world.emitters.size());
  for (const Emitter& emitter : world.emitters) {
    sources.push_back({BirthSchedule(emitter, world.steps_per_second), Spawn::from(emitter, world.seed)});
  }
  for (const Force& force : world.forces) dynamics.forces.add(force);
  for (const Collider& collider : world.colliders) dynamics.colliders.add(collider);
}

Simulation::Simulation(const World& world, Paging paging) : rules_(world), paging_(paging) {
  std::vector<std::uint32_t> used;
  for (std::size_t emitter = 0; emitter < rules_.sources.size(); ++emitter) {
    const std::uint32_t capacity = rules_.sources[emitter].schedule.capacity();
    for (std::uint32_t placed = 0; placed < capacity;) {
      if (used.empty() || used.back() == paging.slots_per_page) used.push_back(0);
      const std::uint32_t slots = std::min(capacity - placed, paging.slots_per_page - used.back());
      segments_.push_back({emitter, used.size() - 1, placed, slots, used.back(), 0});
      used.back() += (slots + kSlotAlignment - 1) / kSlotAlignment * kSlotAlignment;
      placed += slots;
    }
  }
  for (Segment& segment : segments_) segment.velocities = segment.positions + used[segment.page];
  for (const std::uint32_t slots : used) page_bytes_.push_back(slots * kBytesPerSlot);
}

bool Simulation::simulates(const World& world) const { return rules_ == Rules(world); }

void Simulation::advance(Backend& backend, Pages pages, Ticks time, std::uint32_t* echo) {
  const bool unchanged = stored_ == time;
  plan(pages, time);
  for (Step& step : launched_) {
    if (echo != nullptr) step.echo = std::exchange(echo, echo + kEchoWords<Step>);
    if (unchanged) step.slots = 1;  // one thread is enough to echo
    backend.launch(step);
  }
  note_stored(time);
}

std::optional<std::uint32_t> Simulation::steps_behind(Ticks time) const {
  // After so long, every stored particle is dead.
  constexpr Ticks kLongestGap = ticks_at_step(std::int64_t{1} << 31U);
  if (!stored_ || *stored_ > time || time - *stored_ > kLongestGap) return {};
  return static_cast<std::uint32_t>(whole_steps(time - *stored_));
}

const std::vector<Step>& Simulation::plan(Pages pages, Ticks time) {
  const std::optional<std::uint32_t> steps = steps_behind(time);
  const Ticks tail = time - ticks_at_step(whole_steps(time));
  const Pull pull = rules_.dynamics.uniform_pull();
  const Glide glide = glide_for(pull.drag, rules_.step_seconds);
  launched_.clear();
  for (const Segment& segment : segments_) {
    const Source& source = rules_.sources[segment.emitter];
    const Sweep sweep{.positions = pages[segment.page] + segment.positions,
                      .velocities = pages[segment.page] + segment.velocities,
                      .first_slot = segment.first_slot,
                      .slots = segment.slots,
                      .prefetch_slots = paging_.prefetch_slots,
                      .steps = steps.value_or(0),
                      .tail_seconds = step_fraction(tail) * rules_.step_seconds,
                      .tail = tail,
                      .pull = pull,
                      .glide = glide,
                      .ring = source.schedule.ring_at(time, steps ? stored_ : std::nullopt),
                      .spawn = source.spawn};
    launched_.push_back({sweep, rules_.dynamics});
  }
  return launched_;
}

void Simulation::note_stored(Ticks time) {
  // State from between two steps is no place to continue from: it would put every later step off the grid.
  stored_ = is_whole_step(time) ? std::optional(time) : std::nullopt;
}

std::uint64_t Simulation::count_alive(Backend& backend, Pages pages) const {
  std::uint64_t alive = 0;
  for (const Segment& segment : segments_) {
    alive += backend.count_alive(pages[segment.page] + segment.velocities, segment.slots);
  }
  return alive;
}

PlainPages::PlainPages(Backend& backend, std::span<const std::size_t> page_bytes) {
  for (const std::size_t bytes : page_bytes) {
    pages_.push_back(static_cast<float4*>(buffers_.emplace_back(backend.allocate(bytes)).get()));
  }
}

std::vector<Particle> download_particles(Backend& backend, const Step& step, std::uint32_t first,
                                         std::uint32_t count) {
  std::vector<float4> column(count);
  std::vector<Particle> particles(count);
  backend.download(column.data(), step.positions + first, count * sizeof(float4));
  for (std::uint32_t index = 0; index < count; ++index) particles[index].position_age = column[index];
  backend.download(column.data(), step.velocities + first, count * sizeof(float4));
  for (std::uint32_t index = 0; index < count; ++index) particles[index].velocity_lifetime = column[index];
  return particles;
}

}  // namespace mote::sim
