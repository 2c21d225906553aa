// Writes a device layout down for Python, with every offset and all padding spelled out.
// These throw an InputError for a field that no host value fits, which is a long double.
#pragma once

#include <span>
#include <string>

#include "layout/model.h"

namespace mote::layout {

std::string struct_format(const TypeLayout& device);
// The argument of numpy.dtype.
std::string dtype_literal(const TypeLayout& device);

// Python modules that define one name for each type.
std::string numpy_module(std::span<const TypeLayout> devices);
std::string ctypes_module(std::span<const TypeLayout> devices);

// The bare format for one type, and a line of `NAME FORMAT` for each of several.
std::string struct_formats(std::span<const TypeLayout> devices);

}  // namespace mote::layout
