// The parts of a class in the debug information, in one form for all three compilers.
//
// g++ and clang describe the C++ class. nvcc describes the C struct that it lowers the class to: there a
// base is a member called `__b_<mangled name>`, and an empty base is gone.
#pragma once

#include <string>
#include <vector>

#include "layout/model.h"
#include "layout/read/die.h"

namespace mote::layout {

enum class Role : std::uint8_t { member, unnamed_member, base, virtual_base, vtable_pointer };

struct Part {
  Role role;
  std::string name;  // for a base, its class with no namespace or template arguments
  Die die;
};

// Only what takes up room in an object: no static members, and no unnamed bit-fields.
std::vector<Part> parts_of(const Die& record);

// nvcc writes a letter outside ASCII as `_u00e4`. This puts it back.
std::string source_name(const Die& die);

bool is_empty_class(const Die& type);

// The features of this record itself, not of its members' types.
std::vector<Feature> inheritance_features(const Die& record);

// Roughly as it was written, for people to read.
std::string type_name(const Die& type);

}  // namespace mote::layout
