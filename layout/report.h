// Comparisons as text and as JSON.
#pragma once

#include <span>
#include <string>

#include "layout/compare.h"

namespace mote::layout {

// The verdict and the first fault, then the misreads, the cause, the fix and the byte maps.
std::string text_report(const Comparison& comparison, bool colored = false);

// A line for each, and then the whole report of each that does not match.
std::string text_report(std::span<const Comparison> comparisons, bool colored = false);

// Only the table of fields and the two byte maps.
std::string text_byte_map(const Comparison& comparison, bool colored = false);

// The top level describes the type with the worst verdict. With `list_all`, `types` has every one.
std::string json_report(std::span<const Comparison> comparisons, bool list_all = true);

// For a check that ended in CannotTell.
std::string json_unknown(const std::string& reason);

}  // namespace mote::layout
