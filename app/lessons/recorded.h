// The layouts of the lessons' types and kernels, as the compilers reported them during the build.
#pragma once

#include "app/lessons/outcome.h"

namespace mote::lessons {

// `code` is the name of a file in code/, with no extension. `side` is "host" or "device", and a kernel has
// only the second. Throws Unavailable if the build had no nvcc.
layout::TypeLayout recorded_layout(const char* code, Variant variant, const char* side);

}  // namespace mote::lessons
