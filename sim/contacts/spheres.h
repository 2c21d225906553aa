// The state of the spheres that touch, as the functors see it.
#pragma once

#include "sim/contacts/cell_grid.h"
#include "sim/dynamics.h"

namespace mote::sim {

// What the spheres of one emitter share.
struct Kind {
  float damping_ratio = 0;  // gives the restitution
  float friction = 0;
  float cohesion = 0;
  float least_clearance = 0;  // the emitter's own `clearance`
  float built_clearance = 0;  // what the colliders of `dynamics` are grown by
  std::uint32_t first_id = 0;
  std::uint64_t key = 0;
  Range size;
  Range lifetime;
  Pace pace;
  Dynamics dynamics;

  static constexpr const char* kName = "kind";
  static constexpr void describe(auto field) {
    field(&Kind::damping_ratio, Param{.key = "damping_ratio"});
    field(&Kind::friction, Param{.key = "friction"});
    field(&Kind::cohesion, Param{.key = "cohesion"});
    field(&Kind::least_clearance, Param{.key = "least_clearance"});
    field(&Kind::built_clearance, Param{.key = "built_clearance"});
    field(&Kind::first_id, Param{.key = "first_id"});
    field(&Kind::key, Param{.key = "key"});
    field(&Kind::size, Param{.key = "size"});
    field(&Kind::lifetime, Param{.key = "lifetime"});
    field(&Kind::pace, Param{.key = "pace"});
    field(&Kind::dynamics, Param{.key = "dynamics"});
  }
};

// All that a neighbour needs besides the centre, in one load.
struct alignas(16) Grain {
  static constexpr float kLargest = 0xffff;

  Vec3 velocity;
  std::uint16_t size;  // its full radius, in parts of the largest
  std::uint8_t kind;
  std::uint8_t contacts;  // in the last sub-step
};

// How far a contact has been sheared, which is what lets friction hold still. Both spheres keep a copy.
struct alignas(16) Grip {
  Vec3 force;
  std::uint32_t partner;  // its id
};

// The radius of a point says how far a sphere has grown.
constexpr float kGone = -1;  // dead, or not yet born
constexpr float kGhost = 0;  // alive, but with no room yet: it passes through the others

struct Spheres {
  // Equal spheres have no more neighbours than this. One that has more keeps no grips.
  static constexpr std::uint32_t kMostGrips = 12;
  static constexpr std::size_t kBytesEach =
      sizeof(float4) + sizeof(Grain) + kMostGrips * sizeof(Grip) + sizeof(std::uint32_t);

  float4* points = nullptr;
  Grain* grains = nullptr;
  Grip* grips = nullptr;  // everybody's first, then everybody's second, so that the unused cost no traffic
  std::uint32_t* ids = nullptr;  // its slot, counted on from the kind's `first_id`
  std::uint32_t capacity = 0;

  [[nodiscard]] MOTE_HD Grip& grip(std::uint32_t index, std::uint32_t which) const {
    return grips[std::size_t{which} * capacity + index];
  }

  static constexpr const char* kName = "spheres";
  static constexpr void describe(auto field) {
    field(&Spheres::points, Param{.key = "points"});
    field(&Spheres::grains, Param{.key = "grains"});
    field(&Spheres::grips, Param{.key = "grips"});
    field(&Spheres::ids, Param{.key = "ids"});
    field(&Spheres::capacity, Param{.key = "capacity"});
  }
};

// As one 16-byte access. nvcc would move a struct of unlike members in pieces.
template <class T>
MOTE_HD T load_whole(const T& source) {
#ifdef __CUDA_ARCH__
  const float4 bits = __ldg(reinterpret_cast<const float4*>(&source));
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
#else
  return source;
#endif
}

template <class T>
MOTE_HD void store_whole(T& target, const T& value) {
#ifdef __CUDA_ARCH__
  float4 bits;
  memcpy(&bits, &value, sizeof bits);
  *reinterpret_cast<float4*>(&target) = bits;
#else
  target = value;
#endif
}

}  // namespace mote::sim
