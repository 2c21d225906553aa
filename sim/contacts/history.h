// Brings the spheres to any time. Each step needs the one before, so going back replays from a checkpoint.
#pragma once

#include "sim/contacts/solver.h"

namespace mote::sim {

class History {
 public:
  // With the copy for times between steps, and without checkpoints, which take only memory that is spare.
  static constexpr std::size_t kMostBytesPerSphere =
      3 * Spheres::kBytesEach + NeighbourSearch::kMostBytesPerPoint + sizeof(float);

  // `world` is as a Solver takes it. By default, checkpoints take at most a quarter of the free memory.
  History(Backend& backend, const World& world, std::optional<std::size_t> checkpoint_bytes = {});

  // Whether `world` differs only in forces, colliders and the values of `contacts`.
  [[nodiscard]] bool can_carry_on_in(const World& world) const;
  // The spheres go on from where they are, until an earlier time is asked for. That replays `world` itself.
  void carry_on_in(const World& world);

  // Takes steps towards `time`, at least one, for about `patience_ms`. Returns how far it has come.
  Ticks approach(Ticks time, double patience_ms);

  // One emitter's particles. They hold until another time is asked for. With no time, any will do.
  Slots slots_at(std::optional<Ticks> wanted, const std::string& emitter);

  [[nodiscard]] std::size_t checkpoints() const { return checkpoints_.size(); }
  [[nodiscard]] std::uint64_t steps_taken() const { return steps_taken_; }

 private:
  void start_nearest_to(Ticks time);
  void step(SphereState& state, Ticks time, std::int64_t steps_left);
  void keep_checkpoint();

  World world_;
  std::vector<Collider> colliders_met_;  // as they were in the last whole step
  Solver solver_;
  SphereState state_;  // always at a whole step
  std::optional<SphereState> between_;
  std::optional<Ticks> in_slots_;
  bool edited_ = false;  // `state_` has a past that `world_` does not give

  std::vector<SphereState> checkpoints_;  // in the order of time
  std::size_t most_checkpoints_;
  std::int64_t steps_apart_;
  std::uint64_t steps_taken_ = 0;
};

}  // namespace mote::sim
