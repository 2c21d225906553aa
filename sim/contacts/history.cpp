#include "sim/contacts/history.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "sim/error.h"
#include "sim/stopwatch.h"

namespace mote::sim {
namespace {

constexpr std::size_t kMostCheckpoints = 64;
constexpr std::size_t kMostCheckpointBytes = std::size_t{4} << 30U;
constexpr std::int64_t kFirstStepsApart = 30;
constexpr float kLongestDrag = 16;  // diameters in a step; a collider that is moved further jumps
constexpr float kLongestTurn = 30;  // degrees
constexpr std::int64_t kMostTravelSteps = 15;

World births_of(World world) {
  world.forces.clear();
  world.colliders.clear();
  for (Emitter& emitter : world.emitters) emitter.contacts.reset();
  return world;
}

Body& editable_body_of(Collider& collider) {
  return std::visit([](Body& body) -> Body& { return body; }, collider);
}

// A collider that has been moved by hand travels there, so that it shoves the spheres as an animated one
// would.
struct Travel {
  World world;                  // with the colliders on their way, during one step
  std::vector<Collider> after;  // where that leaves them
};

// They cover `share` of the way from `before`.
Travel travel_in(const World& world, const std::vector<Collider>& before, std::int64_t step, float share) {
  Travel travel{world, world.colliders};
  if (before.size() != world.colliders.size()) return travel;
  float diameter = 0;
  for (const Emitter& emitter : world.emitters) diameter = std::max(diameter, emitter.size.high);
  const auto seconds = [&](std::int64_t at) {
    return static_cast<float>(seconds_at(ticks_at_step(at), world.steps_per_second));
  };
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index].index() != world.colliders[index].index()) continue;
    for (const auto& [member, longest] :
         {std::pair{&Body::position, kLongestDrag * diameter}, {&Body::rotation, kLongestTurn}}) {
      const Animated<Vec3>& old = body_of(before[index]).*member;
      Animated<Vec3>& setting = editable_body_of(travel.world.colliders[index]).*member;
      const Vec3 left = setting.value - old.value;
      if (!setting.is_still() || !old.is_still() || left == Vec3{} || length(left) * share > longest)
        continue;
      const Vec3 reached = mad(left, share - 1, setting.value);
      setting.times = {seconds(step), seconds(step + 1)};
      setting.values = {old.value, reached};
      (editable_body_of(travel.after[index]).*member).value = reached;
    }
  }
  return travel;
}

}  // namespace

History::History(Backend& backend, const World& world, std::optional<std::size_t> checkpoint_bytes)
    : world_(world),
      colliders_met_(world.colliders),
      solver_(backend, world),
      state_(solver_.new_state()),
      most_checkpoints_(std::min(kMostCheckpoints, checkpoint_bytes.value_or(std::min(
                                                       backend.free_bytes() / 4, kMostCheckpointBytes)) /
                                                       solver_.state_bytes())),
      steps_apart_(kFirstStepsApart) {}

bool History::can_carry_on_in(const World& world) const { return births_of(world) == births_of(world_); }

void History::carry_on_in(const World& world) {
  if (world == world_) return;
  world_ = world;
  solver_.set_world(world);
  checkpoints_.clear();
  steps_apart_ = kFirstStepsApart;
  in_slots_.reset();
  edited_ = true;
}

void History::start_nearest_to(Ticks time) {
  const auto later = std::ranges::upper_bound(checkpoints_, time, {}, &SphereState::time);
  const SphereState* nearest = later == checkpoints_.begin() ? nullptr : &*std::prev(later);
  if (state_.time <= time && (nearest == nullptr || nearest->time <= state_.time)) return;
  if (nearest != nullptr) {
    solver_.copy(state_, *nearest);
  } else {
    solver_.restart(state_);
  }
  colliders_met_ = world_.colliders;
  edited_ = false;
}

// A slow window takes several steps for each move of the mouse, and the move is spread over them.
void History::step(SphereState& state, Ticks time, std::int64_t steps_left) {
  if (edited_ && colliders_met_ != world_.colliders) {
    Travel travel = travel_in(world_, colliders_met_, whole_steps(state.time),
                              steps_left > kMostTravelSteps ? 1 : 1 / static_cast<float>(steps_left));
    solver_.set_world(travel.world);
    solver_.step(state, time);
    solver_.set_world(world_);
    if (is_whole_step(time)) colliders_met_ = std::move(travel.after);
  } else {
    solver_.step(state, time);
  }
  in_slots_.reset();
  ++steps_taken_;
}

// When they fill their budget, every other one goes, so that they stay evenly spread over all the past.
void History::keep_checkpoint() {
  const auto is_due = [this](const SphereState& state) {
    return whole_steps(state.time - solver_.beginning()) % steps_apart_ == 0;
  };
  if (edited_ || most_checkpoints_ == 0 || !is_due(state_) ||
      (!checkpoints_.empty() && checkpoints_.back().time >= state_.time))
    return;
  if (checkpoints_.size() == most_checkpoints_) {
    steps_apart_ *= 2;
    std::erase_if(checkpoints_, std::not_fn(is_due));
    if (!is_due(state_)) return;
  }
  try {
    solver_.copy(checkpoints_.emplace_back(solver_.new_state()), state_);
  } catch (const Unavailable&) {
    most_checkpoints_ = checkpoints_.size();  // something else has taken the memory
  }
}

Ticks History::approach(Ticks time, double patience_ms) {
  const Ticks whole = std::max(ticks_at_step(whole_steps(time)), solver_.beginning());
  start_nearest_to(whole);
  const Stopwatch stopwatch;
  while (state_.time < whole) {
    step(state_, state_.time + ticks_at_step(1), whole_steps(whole - state_.time));
    keep_checkpoint();
    if (state_.time < whole && stopwatch.ms() > patience_ms) return state_.time;
  }
  return time;
}

Slots History::slots_at(std::optional<Ticks> wanted, const std::string& emitter) {
  if (const Ticks time = wanted.value_or(in_slots_.value_or(state_.time)); in_slots_ != time) {
    approach(time, std::numeric_limits<double>::infinity());
    if (time > state_.time) {
      if (!between_) between_ = solver_.new_state();
      solver_.copy(*between_, state_);
      step(*between_, time, 1);
    }
    solver_.write_slots(time > state_.time ? *between_ : state_);
    in_slots_ = time;
  }
  return solver_.slots_of(emitter);
}

}  // namespace mote::sim
