// Checks that timed code computed the right thing. Each throws if it did not.
#pragma once

#include "sim/simulation.h"

namespace mote::app {

// Compares a sample of the stored particles with what the host gets by running each from its birth.
// Returns the sample's mean height.
double verify_state(sim::Backend& backend, const sim::Simulation& simulation);

void verify_close(const char* what, double found, double expected, double relative_tolerance);

}  // namespace mote::app
