// Parses the part of Python's syntax in which NumPy prints a dtype. Nothing is evaluated.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote::layout {

struct Literal {
  enum class Form : std::uint8_t { string, number, name, tuple, list, dict, call };

  Form form = Form::name;
  std::string text{};  // of a string or a name; for a call, the name that is called
  std::size_t number = 0;
  std::vector<Literal> items{};
  std::string key{};  // under which a dict holds this, or the keyword by which a call passes it

  [[nodiscard]] bool is_sequence() const { return form == Form::tuple || form == Form::list; }
  // Null if no item has that key.
  [[nodiscard]] const Literal* find(std::string_view wanted) const;
};

// Throws an InputError that points to the fault.
Literal parse_literal(std::string_view text);

}  // namespace mote::layout
