// One stretch of a particle's flight among solids. The path is followed in each solid's own coordinates, as
// a straight line, so nothing slips through a thin or a moving one.
#pragma once

#include "sim/contact.h"
#include "sim/solid.h"

namespace mote::sim {

// A whole step, or a part of one.
struct Leg {
  std::int64_t step;
  float start;  // seconds into the step
  float seconds;

  [[nodiscard]] MOTE_HD float end() const { return start + seconds; }
};

MOTE_HD bool any_within_reach(Row<Solid> solids, const Leg& leg, Vec3 start, Vec3 end) {
  bool found = false;
  solids.for_each([&](const Solid& solid) {
    const Vec3 from = solid.stride.at(leg.start).to_local(start);
    found |= solid.is_within_reach(from, solid.stride.at(leg.end()).to_local(end), solid.distance(from));
  });
  return found;
}

MOTE_APART Motion out_of_solids(SolidsAt solids, Motion motion) { return pushed_out(solids, motion); }

// A newborn particle has touched nothing yet, so it starts clear of all that it could stick to.
MOTE_HD Motion born_among(SolidsAt solids, Motion motion) {
  constexpr float kClear = 2 * Solid::kStuckSkins;
  motion = out_of_solids(solids, motion);
  solids.for_each([&](const PlacedSolid& placed) {
    if (placed.solid.response != Response::stick) return;
    const Vec3 local = placed.pose.to_local(motion.position);
    if (placed.solid.distance(local) < kClear * placed.solid.skin(local))
      motion.position = placed.pose.to_world(placed.solid.lifted(local, kClear));
  });
  return motion;
}

class SolidStep : Rebound {
 public:
  MOTE_HD SolidStep(Row<Solid> solids, const Leg& leg, const Motion& start, const Pull& pull)
      : Rebound(start, pull, leg.seconds), solids_(solids), start_(leg.start), end_(leg.end()) {}

  // If it `halts`, the particle stops as it leaves the first surface that it meets.
  MOTE_HD Outcome finish(bool halts) {
    motion_ = out_of_solids({solids_, now()}, motion_);  // a solid may have jumped
    origin_ = motion_.position;
    Impact impact = stuck();
    MOTE_NO_UNROLL
    for (int contacts = 1;; ++contacts) {
      if (impact.solid == kNone) {
        const Motion end = fly(motion_, pull_, left_);
        impact = first_impact(end.position);
        if (impact.solid == kNone)
          return is_inside(SolidsAt{solids_, end_}, end.position) ? settled(end) : Outcome{end};
      }
      const Solid& solid = solids_.items[impact.solid];
      const Vec3 local = solid.lifted(impact.entry.point);
      const Vec3 normal = touch(solid, local, impact);
      if (halts || solid.response == Response::kill)
        return {motion_, left_, normal, solid.response == Response::kill};
      if (solid.response == Response::stick || contacts == kMaxContacts)
        return settled(carried(solid, local));
      impact = {};
    }
  }

 private:
  struct Impact {
    int solid = kNone;
    Entry entry;
  };

  [[nodiscard]] MOTE_HD float now() const { return end_ - left_; }

  [[nodiscard]] MOTE_HD Impact stuck() const {
    Impact found;
    int index = 0;
    solids_.for_each([&](const Solid& solid) {
      const int self = index++;
      if (solid.response != Response::stick || found.solid != kNone) return;
      const Vec3 local = solid.stride.at(now()).to_local(motion_.position);
      if (solid.distance(local) <= Solid::kStuckSkins * solid.skin(local)) found = {self, {0, local}};
    });
    return found;
  }

  [[nodiscard]] MOTE_HD Impact first_impact(Vec3 end) const {
    Impact first{kNone, {1, {}}};
    int index = 0;
    solids_.for_each([&](const Solid& solid) {
      const int self = index++;
      const Entry entry = solid.entry(solid.stride.at(now()).to_local(motion_.position),
                                      solid.stride.at(end_).to_local(end), self == support_);
      if (entry.fraction <= first.entry.fraction) first = {self, entry};
    });
    return first;
  }

  // Flies to the impact and bounces, as one who moves with the surface sees it. Returns the normal.
  MOTE_HD Vec3 touch(const Solid& solid, Vec3 local, const Impact& impact) {
    const float seconds = left_ * impact.entry.fraction;
    left_ -= seconds;
    const Pose pose = solid.stride.at(now());
    motion_ = {pose.to_world(local), fly(motion_, pull_, seconds).velocity};
    const Vec3 normal = pose.rotation(solid.normal(local));
    const Vec3 surface = solid.stride.velocity_at(pose.rotation(local));
    add_velocity(surface * -1);
    bounce(normal, solid.restitution, solid.friction, impact.solid);
    add_velocity(surface);
    return normal;
  }

  // Drag acts on the velocity, so a change of view changes the acceleration too.
  MOTE_HD void add_velocity(Vec3 velocity) {
    motion_.velocity = motion_.velocity + velocity;
    pull_.acceleration = mad(velocity, pull_.drag, pull_.acceleration);
    free_pull_.acceleration = mad(velocity, pull_.drag, free_pull_.acceleration);
  }

  // It keeps its place on the solid for the rest of the leg.
  [[nodiscard]] MOTE_HD Motion carried(const Solid& solid, Vec3 local) const {
    const Pose pose = solid.stride.at(end_);
    return {pose.to_world(local), solid.response == Response::stick
                                      ? solid.stride.velocity_at(pose.rotation(local))
                                      : motion_.velocity};
  }

  // Whether a particle that was at `last` at the time `seconds` can be at `end` when the leg ends.
  [[nodiscard]] MOTE_HD bool can_reach(Vec3 last, float seconds, Vec3 end) const {
    bool blocked = false;
    solids_.for_each([&](const Solid& solid) {
      Vec3 from = solid.stride.at(seconds).to_local(last);
      if (solid.distance(from) < 0) from = solid.stride.at(start_).to_local(origin_);
      const Vec3 to = solid.stride.at(end_).to_local(end);
      blocked |= solid.distance(to) < 0 || solid.entry(from, to, true).fraction < 1;
    });
    return !blocked;
  }

  // Brings `end` out of all solids. A particle that is wedged stays where it was, and one that has no room
  // there either is crushed.
  [[nodiscard]] MOTE_HD Outcome settled(const Motion& end) const {
    Motion free = out_of_solids({solids_, end_}, end);
    if (!can_reach(motion_.position, now(), free.position))
      return can_reach(origin_, start_, origin_) ? Outcome{{origin_, {}}}
                                                 : Outcome{{origin_, {}}, 0, {0, 1, 0}, true};
    if (support_ != kNone && solids_.items[support_].stride.per_second == 0) {
      // Gliding straight and being put back on a curved surface would otherwise gain height for nothing.
      const float earned =
          mad(2, dot(free_pull_.acceleration, free.position - end.position), dot(end.velocity, end.velocity));
      const float square = dot(free.velocity, free.velocity);
      if (square > greater(earned, 0)) free.velocity = free.velocity * sqrtf(greater(earned, 0) / square);
    }
    return {free};
  }

  Row<Solid> solids_;
  Vec3 origin_;  // where the leg starts, outside all solids
  float start_;
  float end_;
};

MOTE_APART Outcome among_solids(Row<Solid> solids, Leg leg, Motion start, Pull pull, bool halts) {
  return SolidStep(solids, leg, start, pull).finish(halts);
}

}  // namespace mote::sim
