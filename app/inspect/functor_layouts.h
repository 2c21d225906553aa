// Mote's own functors, host beside device.
#pragma once

#include <vector>

#include "layout/compare.h"
#include "sim/backend.h"

namespace mote::app {

// The device's side is measured by a kernel if CUDA runs. Otherwise it is what nvcc's device pass computed
// at build time, and in a build without CUDA it is absent.
std::vector<layout::Comparison> compare_functor_layouts(sim::Backend& backend);

}  // namespace mote::app
