// From the descriptions of forces and colliders to their functors.
#pragma once

#include "sim/dynamics.h"
#include "sim/tables.h"
#include "sim/world.h"

namespace mote::sim {

// The steps for which animations are worked out, both included.
struct Window {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

bool has_animated_dynamics(const World& world);

// Emitters that the same things act on share their tables.
class DynamicsMaker {
 public:
  DynamicsMaker(const World& world, Window window, Tables& tables)
      : world_(world), window_(window), tables_(tables) {}

  const Dynamics& operator()(const Emitter& emitter);

 private:
  struct Cast {
    std::vector<const Force*> forces;
    std::vector<const Collider*> colliders;
    float clearance = 0;
    bool operator==(const Cast&) const = default;
  };

  void add_forces(const Cast& cast, Dynamics& dynamics);
  void add_colliders(const Cast& cast, Dynamics& dynamics);

  const World& world_;
  Window window_;
  Tables& tables_;
  std::vector<std::pair<Cast, Dynamics>> made_;
};

}  // namespace mote::sim
