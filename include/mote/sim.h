// The simulation with no window and no files: a World, a back end, and the Animator that joins them.
#pragma once

#include "sim/animator.h"  // IWYU pragma: export
#include "sim/error.h"     // IWYU pragma: export
