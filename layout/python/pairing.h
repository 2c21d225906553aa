// Works out which of Python's values is meant for which of the device's fields.
//
// A format has no names, and one `16s` may stand for a whole struct. So values and fields are paired scalar
// by scalar: by name where a dtype has the device's names, by offset where every scalar finds a value in
// its place, and otherwise in order. The host's layout is then written in the device's names, and goes to
// the same comparison as any other.
#pragma once

#include "layout/compare.h"

namespace mote::layout {

Comparison compare_python(const TypeLayout& sent, const TypeLayout& device);

}  // namespace mote::layout
