// From an emitter's description to its functor.
#pragma once

#include "sim/source.h"
#include "sim/tables.h"
#include "sim/world.h"

namespace mote::sim {

Source make_source(const World& world, const Emitter& emitter, Tables& tables);

// Whether the source's Spawn alone gives the same particles.
bool spawn_is_enough(const Emitter& emitter);

}  // namespace mote::sim
