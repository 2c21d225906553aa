// Writes a device layout down as static_asserts, so that any compiler which disagrees refuses the header.
#pragma once

#include <span>
#include <string>

#include "layout/compare.h"

namespace mote::layout {

// For the end of the header. Private members and bit-fields are left out, since offsetof cannot name them.
// The numbers are the device's. The host only says what is private, which nvcc does not.
std::string static_asserts(std::span<const Comparison> comparisons);

}  // namespace mote::layout
