// The functors that run once a step: births and deaths, the survey, and the way back to the rings' slots.
#pragma once

#include <limits>

#include "sim/contacts/spheres.h"
#include "sim/particle.h"
#include "sim/random.h"
#include "sim/ring.h"

namespace mote::sim {

// Particles as the rest of the program has them, by id.
struct Slots {
  float4* positions;
  float4* velocities;
};

// Gives a sphere to each slot that comes into use. It keeps it for all the particles that are born there.
struct Enrol {
  Spheres spheres;
  std::uint32_t first_index;
  std::uint32_t first_id;
  std::uint8_t kind;

  MOTE_HD void operator()(std::uint32_t offset) const {
    spheres.points[first_index + offset] = point_at({}, kGone);
    spheres.grains[first_index + offset] = {{}, 0, kind, 0};
    spheres.ids[first_index + offset] = first_id + offset;
  }
};

// Which particle each sphere is, at one moment.
struct Roll {
  struct Entry {
    Draws draws;
    float age;
    float lifetime;
    bool is_newborn;
  };

  Spheres spheres;
  const Kind* kinds;
  const Ring* rings;  // one for each kind
  Slots slots;

  [[nodiscard]] MOTE_HD Entry entry_of(std::uint32_t index) const {
    const Kind& kind = kinds[spheres.grains[index].kind];
    const Ring& ring = rings[spheres.grains[index].kind];
    const std::uint32_t rank = ring.rank_of(spheres.ids[index] - kind.first_id);
    const Draws draws{kind.key, ring.birth_number(rank)};
    return {draws, ring.age_seconds(ring.moment_of(rank)), draws.within(kind.lifetime, Stream::lifetime),
            rank < ring.fresh};
  }
};

// Takes the newborn from their slots, and drops the dead.
struct TakeCensus : Roll {
  float largest_radius;

  MOTE_HD void operator()(std::uint32_t index) const {
    const Entry entry = entry_of(index);
    if (!entry.is_newborn) {
      if (entry.age >= entry.lifetime) spheres.points[index].w = kGone;
      return;
    }
    const Particle born{slots.positions[spheres.ids[index]], slots.velocities[spheres.ids[index]]};
    const std::uint8_t kind = spheres.grains[index].kind;
    const float share = entry.draws.within(kinds[kind].size, Stream::size) / (2 * largest_radius);
    spheres.points[index] = point_at(born.motion().position, born.alive() ? kGhost : kGone);
    spheres.grains[index] = {born.motion().velocity,
                             static_cast<std::uint16_t>(rintf(share * Grain::kLargest)), kind, 0};
  }
};

struct ToSlots : Roll {
  MOTE_HD void operator()(std::uint32_t index) const {
    const Entry entry = entry_of(index);
    const float4 point = spheres.points[index];
    const Particle particle =
        point.w == kGone
            ? Particle{}
            : Particle::from({centre_of(point), spheres.grains[index].velocity}, entry.age, entry.lifetime);
    slots.positions[spheres.ids[index]] = particle.position_age;
    slots.velocities[spheres.ids[index]] = particle.velocity_lifetime;
  }
};

// What the next step's grid and sub-steps are chosen by.
struct Survey {
  static constexpr float kFar = std::numeric_limits<float>::max();

  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};
  float speed = 0;    // the highest
  float overlap = 0;  // the deepest at rest, as a share of a diameter

  [[nodiscard]] bool found_any() const { return low.x <= high.x; }

  MOTE_HD Survey operator+(const Survey& other) const {
    return {{lesser(low.x, other.low.x), lesser(low.y, other.low.y), lesser(low.z, other.low.z)},
            {greater(high.x, other.high.x), greater(high.y, other.high.y), greater(high.z, other.high.z)},
            greater(speed, other.speed),
            greater(overlap, other.overlap)};
  }
};

struct SurveySpheres {
  using Result = Survey;

  Spheres spheres;
  const float* overlaps;

  MOTE_HD Survey operator()(std::uint32_t index) const {
    const float4 point = spheres.points[index];
    if (point.w == kGone) return {};
    return {centre_of(point), centre_of(point), length(spheres.grains[index].velocity),
            point.w == kGhost ? 0 : overlaps[index]};
  }
};

}  // namespace mote::sim
