// Looks for a change that makes the two sides agree, by trying likely ones on the real compilers.
#pragma once

#include <optional>
#include <stop_token>

#include "layout/compare.h"
#include "layout/compile/build.h"
#include "layout/compile/probe.h"

namespace mote::layout {

// `subject` is the one type or kernel that `mismatch` is about. Gives only a change that was seen to match.
std::optional<Fix> find_fix(const Build& build, const Subject& subject, const Comparison& mismatch,
                            const std::stop_token& stop);

}  // namespace mote::layout
