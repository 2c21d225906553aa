#include "sim/simulation.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/contacts/history.h"
#include "sim/rules.h"

namespace mote::sim {
namespace {

Selection made_whole(Selection selection, const World& world) {
  selection.resize(world.emitters.size(), true);
  return selection;
}

// The world less all that cannot move the selected particles, so that editing any of that keeps their state.
World essence_of(const World& world, const Selection& selection) {
  World essence = world;
  Emitter unused;
  unused.name.clear();
  unused.emission = Burst{0};
  std::ranges::fill(essence.emitters, unused);
  for (std::size_t index = 0; index < selection.size(); ++index) {
    if (!selection[index]) continue;
    for (const Emitter* emitter : lineage_of(world, world.emitters[index]))
      static_cast<EmitterMotion&>(essence.emitters[emitter - world.emitters.data()]) = *emitter;
    if (world.emitters[index].contacts) essence.emitters[index].size = world.emitters[index].size;
  }
  return essence;
}

World spheres_of(const World& world) {
  World spheres = world;
  std::erase_if(spheres.emitters, [&](const Emitter& emitter) { return !emitter.contacts; });
  return spheres;
}

std::uint32_t aligned(std::uint32_t slots) {
  return (slots + Simulation::kSlotAlignment - 1) / Simulation::kSlotAlignment * Simulation::kSlotAlignment;
}

std::optional<std::uint32_t> steps_between(std::optional<Ticks> stored, Ticks time) {
  // After so long, every stored particle is dead.
  constexpr Ticks kLongestGap = ticks_at_step(std::int64_t{1} << 31U);
  if (!stored || *stored > time || time - *stored > kLongestGap) return {};
  return static_cast<std::uint32_t>(whole_steps(time - *stored));
}

}  // namespace

Simulation::Simulation(const World& world, Paging paging, const Selection& selection)
    : selection_(made_whole(selection, world)), world_(essence_of(world, selection_)), paging_(paging) {
  std::vector<std::uint32_t> used;
  for (std::size_t emitter = 0; emitter < world_.emitters.size(); ++emitter) {
    const std::uint32_t capacity = schedules_.emplace_back(world_, world_.emitters[emitter]).capacity();
    for (std::uint32_t placed = 0; placed < capacity && selection_[emitter];) {
      if (used.empty() || used.back() == paging.slots_per_page) used.push_back(0);
      const std::uint32_t slots = std::min(capacity - placed, paging.slots_per_page - used.back());
      segments_.push_back({emitter, used.size() - 1, placed, slots, used.back(), 0, 0});
      used.back() += aligned(slots);
      placed += slots;
    }
  }
  for (const std::uint32_t slots : used) page_bytes_.push_back(slots * kBytesPerSlot);
  for (Segment& segment : segments_) {
    segment.velocities = segment.positions + used[segment.page];
    if (!is_tinted(world_.emitters[segment.emitter])) continue;
    segment.tints = static_cast<std::uint32_t>(page_bytes_[segment.page] / sizeof(float4));
    page_bytes_[segment.page] += aligned(segment.slots) * sizeof(Tint);
  }
}

bool Simulation::simulates(const World& world, const Selection& selection) const {
  return selection_ == made_whole(selection, world) && world_ == essence_of(world, selection_);
}

void Simulation::carry_on_from(Simulation& old) {
  if (!old.history_) return;
  if (const World spheres = spheres_of(world_); old.history_->can_carry_on_in(spheres)) {
    history_ = std::move(old.history_);
    history_->carry_on_in(spheres);
  }
}

History& Simulation::history(Backend& backend) {
  if (!history_) history_ = std::make_shared<History>(backend, spheres_of(world_));
  return *history_;
}

Ticks Simulation::approach(Backend& backend, Ticks time, double patience_ms) {
  const auto touches = [this](const Segment& segment) {
    return has_contacts(world_.emitters[segment.emitter]);
  };
  return std::ranges::any_of(segments_, touches) ? history(backend).approach(time, patience_ms) : time;
}

void Simulation::forget_state() { stored_ = shown_ = anchored_ = std::nullopt; }

std::optional<std::uint32_t> Simulation::steps_behind(Ticks time) const {
  return steps_between(stored_, time);
}

// State from between two steps is no place to continue from: it would put every later step off the grid. So
// a caller that keeps asking for such times gets a second copy of the state, which stays on whole steps.
void Simulation::move_anchor(Backend& backend, Pages pages, Ticks time, Moving moving) {
  if (!anchor_ && asked_between_ &&
      backend.free_bytes() / 2 > std::reduce(page_bytes_.begin(), page_bytes_.end()))
    anchor_.emplace(backend, page_bytes_);
  asked_between_ = true;
  const Ticks whole = ticks_at_step(whole_steps(time));
  if (!anchor_ || anchored_ == whole) return;
  plan_from(backend, nearest_state(pages, whole), anchor_->pages(), whole, moving);
  for (const Step& step : launched_) backend.launch(step);
  anchored_ = whole;
}

Simulation::State Simulation::nearest_state(Pages pages, Ticks time) const {
  const auto usable = [time](std::optional<Ticks> stored) {
    return steps_between(stored, time) ? stored : std::nullopt;
  };
  if (usable(anchored_) > usable(stored_)) return {anchor_->pages(), anchored_};
  return {pages, usable(stored_)};
}

void Simulation::advance(Backend& backend, Pages pages, Ticks time, std::uint32_t* echo, Moving moving) {
  const bool unchanged = !history_ && shown_ == time && (stored_ == time || !is_whole_step(time));
  if (!unchanged && !is_whole_step(time)) move_anchor(backend, pages, time, moving);
  plan(backend, pages, time, moving);
  for (Step& step : launched_) {
    if (echo != nullptr) step.echo = std::exchange(echo, echo + kEchoWords<Step>);
    if (unchanged) step.slots = 1;  // one thread is enough to echo
    backend.launch(step);
  }
  note_stored(time);
}

const std::vector<Step>& Simulation::plan(Backend& backend, Pages pages, Ticks time, Moving moving) {
  plan_from(backend, nearest_state(pages, time), pages, time, moving);
  // A tint follows from the birth number alone, so it is kept up whether or not the state is stored.
  const std::optional<Ticks> tinted = shown_ <= time ? shown_ : std::nullopt;
  for (std::size_t index = 0; const Segment& segment : segments_) {
    Step& step = launched_[index++];
    if (segment.tints == 0) continue;
    step.tints = reinterpret_cast<Tint*>(pages[segment.page] + segment.tints);
    step.untinted = schedules_[segment.emitter].ring_at(time, tinted).fresh;
  }
  shown_ = time;
  return launched_;
}

void Simulation::plan_from(Backend& backend, const State& state, Pages pages, Ticks time, Moving moving) {
  const std::int64_t last_step = whole_steps(time);
  if (!rules_ || !rules_->reach(last_step))
    rules_ = std::make_shared<const Rules>(backend, world_, selection_, last_step);
  launched_.clear();
  for (const Segment& segment : segments_) {
    Step& step = launched_.emplace_back(rules_->step_to(segment.emitter, time));
    step.positions = pages[segment.page] + segment.positions;
    step.velocities = pages[segment.page] + segment.velocities;
    step.stored_positions = state.pages[segment.page] + segment.positions;
    step.stored_velocities = state.pages[segment.page] + segment.velocities;
    step.first_slot = segment.first_slot;
    step.slots = segment.slots;
    step.prefetch_slots = paging_.prefetch_slots;
    step.steps = steps_between(state.time, time).value_or(0);
    step.ring = schedules_[segment.emitter].ring_at(time, state.time);
    if (const Emitter& emitter = world_.emitters[segment.emitter]; emitter.contacts) {
      // They have arrived already, so their launch only copies them, and adds their tints.
      const Slots arrived =
          history(backend).slots_at(moving == Moving::all ? std::optional(time) : std::nullopt, emitter.name);
      step.stored_positions = arrived.positions + segment.first_slot;
      step.stored_velocities = arrived.velocities + segment.first_slot;
      step.steps = step.ring.fresh = 0;
      step.tail_seconds = 0;
    }
  }
}

void Simulation::note_stored(Ticks time) {
  stored_ = is_whole_step(time) ? std::optional(time) : std::nullopt;
}

std::shared_ptr<const void> Simulation::tables() const { return rules_; }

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
