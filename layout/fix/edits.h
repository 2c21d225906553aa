// Small edits to lines of source, at places that the debug information names.
//
// They go by the look of a line, and do not parse C++. That is safe because nothing here is shown to the
// user until the compilers have confirmed it. Each gives false if the line does not look as it expects.
#pragma once

#include <string>
#include <vector>

namespace mote::layout {

bool align_member(std::string& line, const std::string& member, std::size_t alignment);
bool align_struct(std::string& line, std::size_t alignment);
bool retype_member(std::string& line, const std::string& member, const std::string& type);

// Takes away the innermost #if around `lines[index]`, and its other branches.
bool make_unconditional(std::vector<std::string>& lines, std::size_t index);

}  // namespace mote::layout
