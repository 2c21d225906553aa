// The form in which the build hands layouts to the program.
#pragma once

#include <nlohmann/json.hpp>

#include "layout/model.h"

namespace mote::layout {

// No places: they would put the build's paths into the program.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Origin, source, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Field, name, offset, size, alignment, kind, type, extents, depth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TypeLayout, name, origin, size, alignment, fields, is_kernel)

}  // namespace mote::layout
