// Turns the debug information of a compiled probe into layouts. One reader serves host and device.
#pragma once

#include <optional>
#include <vector>

#include "layout/model.h"
#include "layout/read/kernel_parameters.h"
#include "layout/read/object_file.h"

namespace mote::layout {

constexpr std::size_t kMaxFields = 10000;

// One for each slot of the probe, still without names. An abstract class has no objects, and no layout.
std::vector<std::optional<TypeLayout>> read_types(const ObjectFile& object);

// The slots of the probe as the parameters of a kernel. A launch copies each argument to the place that the
// cubin names, so both sides take their offsets from `parameters`, and only the insides can disagree.
TypeLayout read_kernel(const ObjectFile& object, const std::vector<Parameter>& parameters);

}  // namespace mote::layout
