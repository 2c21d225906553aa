#include "sim/contacts/solver.h"

#include <algorithm>
#include <utility>

#include "sim/contacts/move_spheres.h"

namespace mote::sim {
namespace {

constexpr float kCohesionReach = 0.1F;  // of the smallest diameter

// Several times what a close packing of the smallest spheres puts into 27 cells.
std::uint32_t most_candidates(Range sizes) {
  return static_cast<std::uint32_t>(std::max(256.0F, 80 * std::pow(sizes.high / sizes.low, 3.0F)));
}

}  // namespace

SphereMemory::SphereMemory(Backend& backend, std::uint32_t capacity)
    : buffer_(backend.allocate(capacity * Spheres::kBytesEach)), capacity_(capacity) {}

Spheres SphereMemory::spheres() const {
  auto* points = static_cast<float4*>(buffer_.get());
  auto* grains = reinterpret_cast<Grain*>(points + capacity_);
  auto* grips = reinterpret_cast<Grip*>(grains + capacity_);
  return {points, grains, grips,
          reinterpret_cast<std::uint32_t*>(grips + std::size_t{Spheres::kMostGrips} * capacity_), capacity_};
}

std::vector<Solver::Member> Solver::members_of(const World& world) {
  std::vector<Member> members;
  std::uint32_t ids = 0;
  for (std::size_t emitter = 0; emitter < world.emitters.size(); ++emitter) {
    const BirthSchedule schedule(world, world.emitters[emitter]);
    if (schedule.capacity() > 0)
      members.push_back({emitter, schedule, std::exchange(ids, ids + schedule.capacity())});
  }
  return members;
}

Solver::Solver(Backend& backend, const World& world)
    : launcher_(backend),
      members_(members_of(world)),
      capacity_(members_.back().first_id + members_.back().schedule.capacity()),
      search_(launcher_, capacity_),
      spare_(backend, capacity_),
      overlaps_(backend, capacity_),
      sent_kinds_(backend, members_.size()),
      sent_rings_(backend, members_.size()) {
  double start = kMaxSeconds;
  sizes_ = world.emitters[members_.front().emitter].size;
  for (const Member& member : members_) {
    const Emitter& emitter = world.emitters[member.emitter];
    start = std::min(start, emitter.start);
    sizes_ = {std::min(sizes_.low, emitter.size.low), std::max(sizes_.high, emitter.size.high)};
  }
  beginning_ = ticks_at_step(whole_steps(ticks_at(start, world.steps_per_second) - 1));
  set_world(world);
}

void Solver::set_world(const World& world) {
  world_ = world;
  rules_.reset();
  kinds_.clear();
  cohesion_reach_ = 0;
  for (const Member& member : members_) {
    Emitter& emitter = world_.emitters[member.emitter];
    Kind& kind = kinds_.emplace_back();
    kind.damping_ratio = damping_ratio_for(emitter.contacts->restitution);
    kind.friction = emitter.contacts->friction;
    kind.cohesion = emitter.contacts->cohesion;
    kind.least_clearance = emitter.clearance;
    kind.built_clearance = emitter.clearance = std::max(emitter.clearance, emitter.size.high / 2);
    kind.first_id = member.first_id;
    kind.key = emitter_key(world.seed, emitter.name);
    kind.size = emitter.size;
    kind.lifetime = emitter.lifetime;
    if (kind.cohesion > 0) cohesion_reach_ = kCohesionReach * sizes_.low;
  }
}

void Solver::reach(std::int64_t step) {
  if (rules_ && rules_->reach(step) && rules_->reach(step + 1)) return;
  rules_.emplace(launcher_.backend(), world_, Selection(world_.emitters.size(), true), step);
  is_plain_ = true;
  for (std::size_t index = 0; index < members_.size(); ++index) {
    const Step& blank = rules_->blank_step(members_[index].emitter);
    kinds_[index].pace = blank.pace;
    kinds_[index].dynamics = blank.dynamics;
    is_plain_ &= blank.dynamics.fields.count == 0 && blank.dynamics.solids.count == 0;
  }
  launcher_.backend().upload(sent_kinds_.get(), kinds_.data(), kinds_.size() * sizeof(Kind));
}

SphereState Solver::new_state() const { return {{launcher_.backend(), capacity_}, beginning_}; }

void Solver::restart(SphereState& state) const { state = {std::move(state.memory), beginning_}; }

void Solver::copy(SphereState& target, const SphereState& source) {
  launcher_.backend().copy(target.memory.spheres().points, source.memory.spheres().points, state_bytes());
  target = {std::move(target.memory), source.time, source.count, source.survey, source.pacing};
}

Demand Solver::demand_of(const SphereState& state, double seconds) const {
  const Survey& survey = state.survey;
  const Vec3 layers = (survey.high - survey.low) * (1 / sizes_.low);
  const double heaviest = std::pow(sizes_.high / sizes_.low, 2);
  double speed = 0;
  double weight = 0;
  for (const Kind& kind : kinds_) {
    const double acceleration = length(kind.pace.pull.acceleration);
    speed = std::max(speed, survey.speed + acceleration * seconds);
    kind.dynamics.solids.at(whole_steps(state.time)).for_each([&](const Solid& solid) {
      speed = std::max<double>(speed, length(solid.stride.velocity_at({})));
    });
    const double column = taxicab_length(times(layers, kind.pace.pull.acceleration));
    // There is no telling how hard a field pulls.
    weight = std::max(weight, kind.dynamics.fields.count > 0 ? HUGE_VAL : column * heaviest + kind.cohesion);
  }
  return {speed / sizes_.low, survey.overlap, weight / sizes_.low};
}

void Solver::step(SphereState& state, Ticks time) {
  reach(whole_steps(state.time));
  if (state.survey.found_any()) {
    const double whole = 1 / static_cast<double>(world_.steps_per_second);
    const double seconds = seconds_at(time - state.time, world_.steps_per_second);
    state.pacing = state.pacing.next(demand_of(state, whole), whole);
    const int count = state.pacing.sub_steps_in(seconds);
    // The floor keeps 1 / seconds a usable float.
    const double each = std::max(seconds / count, 1e-9);
    for (int index = 0; index < count; ++index) sub_step(state, index * each, each);
  }
  take_census(state, std::exchange(state.time, time));
  state.survey = launcher_.reduce(state.count, SurveySpheres{state.memory.spheres(), overlaps_.get()});
}

void Solver::sub_step(SphereState& state, double start, double seconds) {
  SubStep pass{.before = state.memory.spheres(),
               .after = spare_.spheres(),
               .overlaps = overlaps_.get(),
               .kinds = sent_kinds_.get(),
               .law = state.pacing.law_for(seconds),
               .step = whole_steps(state.time),
               .start = static_cast<float>(start),
               .largest_radius = sizes_.high / 2,
               .most_candidates = most_candidates(sizes_)};
  pass.law.cohesion_reach = cohesion_reach_;
  const CellGrid grid = NeighbourSearch::grid_for(sizes_.high + cohesion_reach_, state.count,
                                                  state.survey.low, state.survey.high);
  const Neighbours near = search_.sort(grid, pass.before.points, state.count);
  if (is_plain_) {
    launcher_.for_each(state.count, MoveSpheres<Tier::plain>{pass, near});
  } else {
    launcher_.for_each(state.count, MoveSpheres<Tier::full>{pass, near});
  }
  std::swap(state.memory, spare_);
}

Slots Solver::slots(std::uint32_t first_id) const {
  float4* const first = spare_.spheres().points + first_id;
  return {first, first + capacity_};
}

Slots Solver::slots_of(const std::string& emitter) const {
  const auto name = [this](const Member& member) { return world_.emitters[member.emitter].name; };
  return slots(std::ranges::find(members_, emitter, name)->first_id);
}

Roll Solver::roll_of(const SphereState& state, Ticks since) {
  std::vector<Ring> rings;
  rings.reserve(members_.size());
  for (const Member& member : members_) rings.push_back(member.schedule.ring_at(state.time, since));
  launcher_.backend().upload(sent_rings_.get(), rings.data(), rings.size() * sizeof(Ring));
  return {state.memory.spheres(), sent_kinds_.get(), sent_rings_.get(), slots()};
}

void Solver::take_census(SphereState& state, Ticks since) {
  for (std::size_t kind = 0; kind < members_.size(); ++kind) {
    const Member& member = members_[kind];
    const Ring ring = member.schedule.ring_at(state.time, since);
    const std::uint32_t used = member.schedule.ring_at(since, since).born;
    launcher_.for_each(ring.born - used, Enrol{state.memory.spheres(), state.count, member.first_id + used,
                                               static_cast<std::uint8_t>(kind)});
    state.count += ring.born - used;
    give_birth(member, ring, state.time);
  }
  launcher_.for_each(state.count, TakeCensus{roll_of(state, since), sizes_.high / 2});
}

// A sphere flies the step that it is born in as any particle does, and meets the others from the next.
void Solver::give_birth(const Member& member, const Ring& ring, Ticks time) {
  Step step = rules_->step_to(member.emitter, time);
  step.ring = ring;
  const Slots own = slots(member.first_id);
  const auto launch = [&](std::uint32_t end, std::uint32_t count) {
    step.first_slot = end - count;
    step.slots = count;
    step.stored_positions = step.positions = own.positions + step.first_slot;
    step.stored_velocities = step.velocities = own.velocities + step.first_slot;
    if (count > 0) launcher_.backend().launch(step);
  };
  const std::uint32_t up_to_head = std::min(ring.fresh, ring.head + 1);
  launch(ring.head + 1, up_to_head);
  launch(ring.capacity, ring.fresh - up_to_head);
}

void Solver::write_slots(const SphereState& state) {
  reach(whole_steps(state.time));
  if (state.count < capacity_) launcher_.clear(slots().positions, capacity_ * kBytesPerSlot);
  launcher_.for_each(state.count, ToSlots{roll_of(state, state.time)});
}

}  // namespace mote::sim
