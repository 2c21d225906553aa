// What two measured layouts cannot show: reasons not to trust the device's side, and hazards beyond it.
#pragma once

#include "layout/compare.h"
#include "layout/compile/build.h"

namespace mote::layout {

// Adds to the comparison's doubts and notes.
void add_doubts(Comparison& comparison, const Build& build);

}  // namespace mote::layout
