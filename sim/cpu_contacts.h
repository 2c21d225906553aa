// ContactStep for a batch. The usual contact is one bounce on one collider, or a rest on it. Those lanes are
// gathered and take it in vector registers; the others take the whole of ContactStep, one by one.
#pragma once

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "sim/contact.h"
#include "sim/cpu_lanes.h"

namespace mote::sim {

// For each lane, the number of colliders that its point is inside.
template <class Colliders>
Lanes<std::int32_t> count_inside(const Colliders& colliders, const Vec3Lanes& points, std::size_t lanes) {
  Lanes<std::int32_t> count;
  for_each_lane(lanes, [&](std::size_t lane) { count[lane] = 0; });
  colliders.for_each([&](const auto collider) {
    for_each_lane(lanes,
                  [&](std::size_t lane) { count[lane] += collider.distance(points[lane]) < 0 ? 1 : 0; });
  });
  return count;
}

// A set of colliders whose loop the compiler can see through.
template <class Collider>
struct Only {
  Collider collider;

  void for_each(auto visit) const { visit(collider); }
  void for_each_hot(auto visit) const { visit(collider); }
};

struct FlightLanes {
  const MotionLanes& start;
  const Vec3Lanes& acceleration;
  const Lanes<std::int32_t>& moving;  // 0 or 1
  std::size_t size;
};

// The lanes in which a flag is 1. Few are, so it looks at eight at a time.
struct Chosen {
  explicit Chosen(const Lanes<std::uint8_t>& flags) {
    for (std::uint32_t first = 0; first < kBatchSlots; first += 8) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &flags[first], sizeof eight);
      for (; eight != 0; eight &= eight - 1) lane_of[size++] = first + std::countr_zero(eight) / 8;
    }
  }

  Lanes<std::uint32_t> lane_of;
  std::size_t size = 0;
};

// `end` comes in as where free flight would finish.
template <class Colliders>
void resolve_contacts(const Colliders& colliders, const FlightLanes& flights, float drag, float seconds,
                      MotionLanes& end) {
  Lanes<std::int32_t> pending = count_inside(colliders, end.position, flights.size);
  if (std::accumulate(pending.begin(), pending.begin() + flights.size, 0) == 0) return;
  colliders.for_each([&]<class Collider>(const Collider collider) {
    Lanes<std::uint8_t> touches{};
    for_each_lane(flights.size, [&](std::size_t lane) {
      touches[lane] =
          collider.distance(end.position[lane]) < 0 && pending[lane] > 0 ? flights.moving[lane] : 0;
    });
    const Chosen chosen(touches);
    const std::size_t padded = in_whole_vectors(chosen.size);
    MotionLanes motion;
    Vec3Lanes acceleration;
    Vec3Lanes free_end;
    for (std::size_t index = 0; index < padded; ++index) {
      const std::size_t lane = chosen.lane_of[index < chosen.size ? index : 0];
      motion.set(index, flights.start[lane]);
      acceleration.set(index, flights.acceleration[lane]);
      free_end.set(index, end.position[lane]);
    }
    const Only<Collider> only{collider};
    for_each_lane(padded, [&](std::size_t index) {
      motion.set(index, ContactStep(only, motion[index], {acceleration[index], drag}, seconds)
                            .after_first_contact(free_end[index]));
    });

    const Lanes<std::int32_t> still_inside = count_inside(colliders, motion.position, padded);
    for (std::size_t index = 0; index < chosen.size; ++index) {
      const std::size_t lane = chosen.lane_of[index];
      if (std::exchange(pending[lane], 0) == 1 && still_inside[index] == 0) {
        end.set(lane, motion[index]);
      } else {
        end.set(lane, ContactStep(colliders, flights.start[lane], {flights.acceleration[lane], drag}, seconds)
                          .finish(end[lane]));
      }
    }
  });
}

}  // namespace mote::sim
