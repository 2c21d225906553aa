// Takes all the spheres of a world through one step, from any state.
#pragma once

#include "sim/births.h"
#include "sim/contacts/census.h"
#include "sim/contacts/neighbour_search.h"
#include "sim/contacts/pacing.h"
#include "sim/rules.h"

namespace mote::sim {

class SphereMemory {
 public:
  SphereMemory(Backend& backend, std::uint32_t capacity);
  [[nodiscard]] Spheres spheres() const;

 private:
  Buffer buffer_;
  std::uint32_t capacity_;
};

// All that the future depends on.
struct SphereState {
  SphereMemory memory;
  Ticks time = 0;
  std::uint32_t count = 0;  // of the slots that have been used so far
  Survey survey = {};
  Pacing pacing = {};
};

class Solver {
 public:
  // `world` must be valid, with at least one particle, and all its emitters must have contacts.
  Solver(Backend& backend, const World& world);

  // Takes another world that has the same births.
  void set_world(const World& world);

  // The last whole step before any birth.
  [[nodiscard]] Ticks beginning() const { return beginning_; }
  [[nodiscard]] std::size_t state_bytes() const { return capacity_ * Spheres::kBytesEach; }
  [[nodiscard]] SphereState new_state() const;
  void restart(SphereState& state) const;
  void copy(SphereState& target, const SphereState& source);

  // From a whole step to a time that is no later than the next. It waits for the back end once, at its end.
  void step(SphereState& state, Ticks time);

  // One neighbour search and one contact pass, `start` seconds into a step. Neither allocates nor waits.
  void sub_step(SphereState& state, double start, double seconds);

  // Writes the particles in the order of their slots, to memory that holds them until the next step.
  void write_slots(const SphereState& state);
  [[nodiscard]] Slots slots_of(const std::string& emitter) const;

 private:
  struct Member {
    std::size_t emitter;
    BirthSchedule schedule;
    std::uint32_t first_id;
  };

  static std::vector<Member> members_of(const World& world);
  void reach(std::int64_t step);
  [[nodiscard]] Demand demand_of(const SphereState& state, double seconds) const;
  [[nodiscard]] Slots slots(std::uint32_t first_id = 0) const;
  Roll roll_of(const SphereState& state, Ticks since);
  void take_census(SphereState& state, Ticks since);
  void give_birth(const Member& member, const Ring& ring, Ticks time);

  Launcher launcher_;
  World world_;
  std::vector<Member> members_;
  std::uint32_t capacity_;
  Ticks beginning_ = 0;
  Range sizes_;
  float cohesion_reach_ = 0;
  bool is_plain_ = true;
  std::optional<Rules> rules_;
  std::vector<Kind> kinds_;

  NeighbourSearch search_;
  SphereMemory spare_;  // a sub-step's output; between steps, the slots
  Array<float> overlaps_;
  Array<Kind> sent_kinds_;
  Array<Ring> sent_rings_;
};

}  // namespace mote::sim
