// Compiles one subject for both sides, side by side, and compares what comes out.
#pragma once

#include <stop_token>
#include <vector>

#include "layout/compare.h"
#include "layout/compile/build.h"
#include "layout/compile/probe.h"

namespace mote::layout {

// Both leave out abstract classes.
std::vector<TypeLayout> measure_device(const Build& build, const Subject& subject,
                                       const std::stop_token& stop);
std::vector<Comparison> measure(const Build& build, const Subject& subject, const std::stop_token& stop);

// The types that the file defines for its host.
std::vector<TypeName> list_types(const Build& build, const std::stop_token& stop);

}  // namespace mote::layout
