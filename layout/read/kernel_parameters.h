// A kernel's parameters, with their places from the cubin's table and their names from its debug information.
#pragma once

#include <string>
#include <vector>

#include "layout/read/object_file.h"
#include "layout/read/parameter_table.h"

namespace mote::layout {

// Of the kernel that the probe points to. Throws an InputError if that is some other kind of function.
std::vector<Parameter> read_parameters(const ObjectFile& cubin, const std::string& kernel);

}  // namespace mote::layout
