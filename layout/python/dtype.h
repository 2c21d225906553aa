// Reads a NumPy dtype, as Python prints it or as it is usually written, and as 64-bit Linux would lay it out.
#pragma once

#include <string_view>

#include "layout/model.h"

namespace mote::layout {

// `align` is the argument of numpy.dtype. Throws an InputError that names the fault.
TypeLayout read_dtype(std::string_view text, bool align);

}  // namespace mote::layout
