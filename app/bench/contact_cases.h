// The benchmark's cases for spheres that touch.
#pragma once

#include "app/bench/result.h"
#include "sim/world.h"

namespace mote::app {

// One neighbour search and one contact pass in a settled pile, beside the way of NVIDIA's sample.
Result time_pile(sim::Backend& backend, std::uint64_t spheres);

// One simulated second of that pile, with the sub-steps that it chooses.
Result time_pile_second(sim::Backend& backend, std::uint64_t spheres);

// One simulated second of any world, from time 0 on.
Result time_second(sim::Backend& backend, const sim::World& world);

}  // namespace mote::app
