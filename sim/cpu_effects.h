// The CPU's stages for the tiers above the plain one. They are compiled once, apart, and a batch calls only
// those that its emitter needs.
#pragma once

#include "sim/cpu_contacts.h"
#include "sim/step.h"

namespace mote::sim {

// Takes a slot through its birth and its ancestors, up to where vector code can go on.
Flight set_out(const Step& step, std::uint32_t index);

// Adds the fields to `acceleration`, and returns the drag.
float add_fields(const Step& step, const Leg& leg, const MotionLanes& motion, std::size_t lanes,
                 Vec3Lanes& acceleration);

// `end` comes in as where free flight would finish. The result is 1 for each lane that is killed.
Lanes<std::int32_t> resolve_solids(Row<Solid> solids, const Leg& leg, const FlightLanes& flights, float drag,
                                   MotionLanes& end);

// Adds to `count`, for each lane, the number of solids that its point is inside.
void count_inside(SolidsAt solids, const Vec3Lanes& points, std::size_t lanes, Lanes<std::int32_t>& count);

void refresh_tints(const Step& step, std::uint32_t first, std::uint32_t count);

}  // namespace mote::sim
