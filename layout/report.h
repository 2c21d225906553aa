// Comparisons as text and as JSON.
#pragma once

#include <span>
#include <string>

#include "layout/compare.h"

namespace mote::layout {

std::string text_report(const Comparison& comparison);
std::string json_report(std::span<const Comparison> comparisons);

}  // namespace mote::layout
