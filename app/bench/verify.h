// Checks that timed code computed the right thing. Each throws if it did not.
#pragma once

#include "sim/simulation.h"

namespace mote::app {

// Compares a sample of the stored particles with what the host gets by running each from its birth.
// Returns the sample's mean height.
double verify_state(sim::Backend& backend, const sim::Simulation& simulation);

struct Picture {
  std::vector<float> values;
  std::size_t channels;  // floats for each pixel; the first three are light
};

// Compares two pictures of the same `particles` in coarse blocks, each picture scaled to the same total.
void verify_same_picture(const Picture& found, const Picture& expected, int width, double particles);

void verify_close(const char* what, double found, double expected, double relative_tolerance);

}  // namespace mote::app
