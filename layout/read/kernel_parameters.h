// Where a cubin says that a kernel's parameters lie. This is the table that the driver goes by, and for
// parameters aligned above 16 it follows no C++ rule.
#pragma once

#include <string>
#include <vector>

#include "layout/read/object_file.h"

namespace mote::layout {

struct Parameter {
  std::string name;  // `arg2` if it has none
  std::size_t offset = 0;
  std::size_t size = 0;
};

// Of the kernel that the probe points to. Throws an InputError if that is some other kind of function.
std::vector<Parameter> read_parameters(const ObjectFile& cubin, const std::string& kernel);

}  // namespace mote::layout
