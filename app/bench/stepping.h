// What the cases that step a simulation have in common.
#pragma once

#include "app/bench/fountain.h"
#include "app/bench/result.h"
#include "app/bench/usual.h"
#include "sim/simulation.h"

namespace mote::app {

// The first step at which every emitter is in its steady state.
std::int64_t settled_step(const sim::World& world);

struct Stepped {
  Result result;
  double mean_height;
};

// Times single steps of `simulation` in `pages`, and verifies them.
Stepped time_steps(sim::Backend& backend, const sim::World& world, sim::Simulation& simulation,
                   sim::Pages pages);

std::unique_ptr<UsualFountain> make_usual_fountain(sim::Backend& backend, const Fountain& fountain);

// The time to read and write the 32 bytes of each of `usual`'s particles. It ruins them.
double copy_limit_ms(sim::Backend& backend, UsualFountain& usual);

// Adds the usual step and the copy limit, and checks that the usual step simulates the same fountain.
Result beside_usual_step(sim::Backend& backend, const Fountain& fountain, Stepped stepped);

}  // namespace mote::app
