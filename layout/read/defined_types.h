// Finds the structs that a file itself defines.
#pragma once

#include <filesystem>
#include <vector>

#include "layout/compile/probe.h"
#include "layout/read/object_file.h"

namespace mote::layout {

// In the file's order. `object` must have been compiled to keep unused types. A template counts once for
// each instance that the file uses or names. Private and unnamed classes are left to those that hold them.
std::vector<TypeName> defined_types(const ObjectFile& object, const std::filesystem::path& file);

}  // namespace mote::layout
