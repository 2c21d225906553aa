// Where a file's #if blocks are. This only guides which compiles are tried, and never decides a layout.
#pragma once

#include <string>
#include <vector>

namespace mote::layout {

// The indices of the lines of one block's directives, from #if to #endif.
using Conditional = std::vector<std::size_t>;

// Inner blocks come first.
std::vector<Conditional> conditionals(const std::vector<std::string>& lines);

// Only those that test one of nvcc's macros.
std::vector<Conditional> cuda_conditionals(const std::vector<std::string>& lines);

}  // namespace mote::layout
