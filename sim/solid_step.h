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

// Where a particle is at some time within a step.
struct Waypoint {
  Vec3 position;
  float seconds;

  [[nodiscard]] MOTE_HD Vec3 seen_from(const Solid& solid) const {
    return solid.stride.at(seconds).to_local(position);
  }
};

// Where rounding has left `last` inside a solid, the way past that solid is taken from `first`.
MOTE_HD bool can_reach(Row<Solid> solids, const Waypoint& first, const Waypoint& last, const Waypoint& end) {
  bool blocked = false;
  solids.for_each([&](const Solid& solid) {
    const Vec3 from = (solid.distance(last.seen_from(solid)) < 0 ? first : last).seen_from(solid);
    const Vec3 to = end.seen_from(solid);
    blocked |= solid.distance(from) < 0 || solid.distance(to) < 0 || solid.entry(from, to, true).fraction < 1;
  });
  return !blocked;
}

// Brings a particle out of all solids at the end of its leg. If it has no way there from its `last` contact
// it is wedged, and stays where it was at `first`. If it has no room there either, it is crushed.
MOTE_APART Outcome settled(SolidsAt at_end, Waypoint first, Waypoint last, Motion end) {
  const Motion free = out_of_solids(at_end, end);
  if (can_reach(at_end.solids, first, last, {free.position, at_end.seconds})) return {free};
  const bool crushed = !can_reach(at_end.solids, first, first, {first.position, at_end.seconds});
  return {{first.position, {}}, crushed ? 0.0F : -1.0F, {0, 1, 0}, crushed};
}

class SolidStep : Rebound {
 public:
  MOTE_HD SolidStep(Row<Solid> solids, const Leg& leg, const Motion& start, const Pull& pull)
      : Rebound(start, pull, leg.seconds),
        solids_(solids),
        first_{start.position, leg.start},
        now_(leg.start),
        end_(leg.end()) {}

  // `end` is where free flight would finish. If it `halts`, the particle stops as it leaves the first surface
  // that it meets.
  MOTE_HD Outcome finish(Motion end, bool halts) {
    int carrier = kNone;
    MOTE_NO_UNROLL
    for (int contacts = 1;; ++contacts) {
      const Impact impact = first_impact(end.position, carrier);
      if (impact.solid == kNone && !impact.ends_inside) return {end};
      if (impact.solid == kNone || carrier != kNone)
        return without_gain(end, settled({solids_, end_}, first_, here(), end));

      const Solid& solid = solids_.items[impact.solid];
      const Surface local = solid.surface_near(impact.entry.point);
      const Vec3 normal = touch(solid, local, impact);
      if (halts || solid.response == Response::kill)
        return {motion_, left_, normal, solid.response == Response::kill};
      if (solid.response == Response::stick || contacts == kMaxContacts) carrier = impact.solid;
      end = carrier == kNone ? fly(motion_, pull_, left_) : carried(solid, local.point);
    }
  }

 private:
  struct Impact {
    int solid = kNone;
    Entry entry{1, {}};
    bool ends_inside = false;  // as it does after gliding along a hollow
  };

  [[nodiscard]] MOTE_HD Waypoint here() const { return {motion_.position, now_}; }

  [[nodiscard]] MOTE_HD Impact first_impact(Vec3 end, int carrier) const {
    Impact first;
    int index = 0;
    solids_.for_each([&](const Solid& solid) {
      const int self = index++;
      const Vec3 from = here().seen_from(solid);
      const Vec3 to = Waypoint{end, end_}.seen_from(solid);
      visit_held(solid.geometry, [&](const auto& form) {
        const float room = form.distance(from);
        if (!solid.is_within_reach(from, to, room)) return;
        first.ends_inside |= form.distance(to) < 0;
        if (self == carrier) return;
        const bool touching =
            room < 0 || (solid.response == Response::stick && room <= Solid::kStuckSkins * solid.skin(from));
        const Entry entry = touching ? Entry{0, from} : form.entry(from, to, self == support_);
        if (entry.fraction <= first.entry.fraction) first = {self, entry, first.ends_inside};
      });
    });
    return first;
  }

  // Flies to the impact and bounces, as one who moves with the surface sees it. Returns the normal.
  MOTE_HD Vec3 touch(const Solid& solid, const Surface& local, const Impact& impact) {
    const float seconds = left_ * impact.entry.fraction;
    left_ -= seconds;
    now_ += seconds;
    const Pose pose = solid.stride.at(now_);
    const Vec3 arm = pose.rotation(local.point);
    motion_ = {pose.position + arm, fly(motion_, pull_, seconds).velocity};
    const Vec3 normal = pose.rotation(local.normal);
    const Vec3 surface = solid.stride.velocity_at(arm);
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
    const Vec3 arm = pose.rotation(local);
    return {pose.position + arm,
            solid.response == Response::stick ? solid.stride.velocity_at(arm) : motion_.velocity};
  }

  // Gliding straight and being put back on a still, curved surface would otherwise gain height for nothing.
  [[nodiscard]] MOTE_HD Outcome without_gain(const Motion& glided, Outcome put_back) const {
    if (support_ == kNone || solids_.items[support_].stride.per_second != 0) return put_back;
    auto& [position, velocity] = put_back.motion;
    const float earned = greater(mad(2, dot(free_pull_.acceleration, position - glided.position),
                                     dot(glided.velocity, glided.velocity)),
                                 0);
    if (dot(velocity, velocity) > earned) velocity = velocity * sqrtf(earned / dot(velocity, velocity));
    return put_back;
  }

  Row<Solid> solids_;
  Waypoint first_;
  float now_;
  float end_;
};

}  // namespace mote::sim
