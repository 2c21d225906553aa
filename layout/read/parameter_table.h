// Where a cubin says that a kernel's parameters lie. This is the table that the driver goes by, and for
// parameters aligned above 16 it follows no C++ rule.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mote::layout {

struct Parameter {
  std::string name;  // `arg2` if it has none
  std::size_t offset = 0;
  std::size_t size = 0;
};

// `bytes` are the section `.nv.info.<kernel>`. Throws CannotTell if it is cut short.
std::vector<Parameter> parse_parameter_table(std::string_view bytes);

}  // namespace mote::layout
