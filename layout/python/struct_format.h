// Reads a format of Python's struct module, as 64-bit Linux would. PyCUDA builds one for each launch.
#pragma once

#include <string_view>

#include "layout/model.h"

namespace mote::layout {

// The fields are called `#1`, `#2` and so on. Throws an InputError that points to the fault.
TypeLayout read_struct_format(std::string_view format);

}  // namespace mote::layout
