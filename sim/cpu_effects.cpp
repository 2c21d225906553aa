#include "sim/cpu_effects.h"

#include "sim/own_list.h"

namespace mote::sim {
namespace {

MOTE_SCALAR_CLONES Flight journey_until(bool whole_way, const Step& step, std::uint32_t index,
                                        const Particle& stored) {
  Journey<Tier::full> journey(step, step.dynamics, index, stored);
  while (!journey.has_arrived() && (whole_way || !journey.is_under_way())) journey.take_leg();
  return journey.flight();
}

MOTE_SCALAR_CLONES Outcome among_solids(Row<Solid> solids, const Leg& leg, const Motion& start,
                                        const Pull& pull, const Motion& end) {
  return SolidStep(solids, leg, start, pull).finish(end, false);
}

MOTE_CLONES void mark_within_reach(const Solid& shared, const Leg& leg, const FlightLanes& flights,
                                   const Vec3Lanes& end, Lanes<std::int32_t>& marks) {
  const Solid solid = shared;
  const Pose first = solid.stride.at(leg.start);
  const Pose last = solid.stride.at(leg.end());
  visit_held(solid.geometry, [&](const auto form) {
    for_each_lane(flights.size, [&](std::size_t lane) {
      const Vec3 from = first.to_local(flights.start.position[lane]);
      marks[lane] |= solid.is_within_reach(from, last.to_local(end[lane]), form.distance(from)) ? 1 : 0;
    });
  });
}

MOTE_CLONES void count_inside(const PlacedSolid& placed, const Vec3Lanes& points, std::size_t lanes,
                              Lanes<std::int32_t>& count) {
  const Pose pose = placed.pose;
  visit_held(placed.solid.geometry, [&](const auto form) {
    for_each_lane(lanes, [&](std::size_t lane) {
      count[lane] += form.distance(pose.to_local(points[lane])) < 0 ? 1 : 0;
    });
  });
}

}  // namespace

Flight set_out(const Step& step, std::uint32_t index) {
  return journey_until(false, step, index, step.load(index));
}

Particle replayed(const Step& step, std::uint32_t index) {
  Step from_birth = step;
  from_birth.ring.fresh = step.ring.capacity;
  if (step.tier == Tier::plain) return advanced<Tier::plain>(from_birth, step.dynamics, index, {});
  return journey_until(true, from_birth, index, {}).particle();
}

MOTE_CLONES float add_fields(const Step& step, const Leg& leg, const MotionLanes& motion, std::size_t lanes,
                             Vec3Lanes& acceleration) {
  MotionLanes sampled;
  const float seconds = leg.seconds;
  for_each_lane(lanes, [&](std::size_t lane) { sampled.set(lane, midway(motion[lane], seconds)); });
  float drag = step.pace.pull.drag;
  step.dynamics.for_each_term(leg, [&](const auto add) {
    for_each_lane(lanes, [&](std::size_t lane) {
      acceleration.set(lane, add(sampled[lane], Pull{acceleration[lane]}).acceleration);
    });
    drag = add(Motion{}, Pull{{}, drag}).drag;
  });
  return drag;
}

Lanes<std::int32_t> resolve_solids(Row<Solid> solids, const Leg& leg, const FlightLanes& flights, float drag,
                                   MotionLanes& end) {
  Lanes<std::int32_t> marks{};
  solids.for_each([&](const Solid& solid) { mark_within_reach(solid, leg, flights, end.position, marks); });
  for (std::size_t lane = 0; lane < flights.size; ++lane) {
    marks[lane] &= flights.moving[lane];
    if (marks[lane] == 0) continue;
    const Outcome outcome =
        among_solids(solids, leg, flights.start[lane], {flights.acceleration[lane], drag}, end[lane]);
    end.set(lane, outcome.motion);
    marks[lane] = outcome.killed ? 1 : 0;
  }
  return marks;
}

void count_inside(SolidsAt solids, const Vec3Lanes& points, std::size_t lanes, Lanes<std::int32_t>& count) {
  solids.for_each([&](const PlacedSolid& placed) { count_inside(placed, points, lanes, count); });
}

MOTE_SCALAR_CLONES void refresh_tints(const Step& step, std::uint32_t first, std::uint32_t count) {
  for (std::uint32_t index = first; index < first + count; ++index) (void)step.refreshed_tint(index);
}

}  // namespace mote::sim
