// The lines that go after the user's file, to make a compiler describe the types in question.
//
// They define one variable, `mote_probe`, whose type leads to a slot for each type or parameter. A slot
// holds the type, and an array as long as its alignment, which nvcc's debug information does not give.
// Slots are the parameters of a function pointer, since nvcc describes those in full, and nothing has to be
// constructed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote::layout {

struct TypeName {
  std::string name;
  std::string keyword{};  // `struct` or `union`, in case a function or variable hides the name

  bool operator==(const TypeName&) const = default;
};

// Either some types or one kernel.
struct Subject {
  std::vector<TypeName> types{};
  std::string kernel{};
};

// Lines that come from an option claim to be in a file named after it, in this made-up folder. With none,
// nvcc would add the current one, whose name ptxas may refuse.
constexpr const char* kOptionFolder = "/mote-option/";

enum class Side : std::uint8_t { host, device };

std::string probe_source(const Subject& subject, Side side);

}  // namespace mote::layout
