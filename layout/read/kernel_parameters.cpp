#include "layout/read/kernel_parameters.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/error.h"
#include "layout/read/record.h"

namespace mote::layout {
namespace {

std::optional<Die> find_function(const Die& scope, const std::string& symbol) {
  for (const Die& die : scope.children()) {
    if (die.tag() == DW_TAG_subprogram && die.text(DW_AT_MIPS_linkage_name) == symbol) return die;
    if (die.tag() != DW_TAG_namespace) continue;
    if (const auto inner = find_function(die, symbol)) return inner;
  }
  return std::nullopt;
}

// nvcc leaves some parameters out of the debug information, so names are matched up by order and size.
void add_names(std::vector<Parameter>& parameters, const Die& function) {
  std::vector<Die> described = function.children();
  std::erase_if(described, [](const Die& die) { return die.tag() != DW_TAG_formal_parameter; });
  const bool all_described = described.size() == parameters.size();
  auto next = parameters.begin();
  for (const Die& die : described) {
    const std::size_t size = die.type().peeled().number(DW_AT_byte_size).value_or(sizeof(std::uint64_t));
    if (!all_described) next = std::ranges::find(next, parameters.end(), size, &Parameter::size);
    if (next == parameters.end()) return;
    // The members of a parameter pack share one name.
    const std::string name = source_name(die);
    if (!name.empty() && std::ranges::count(parameters, name, &Parameter::name) == 0) next->name = name;
    ++next;
  }
}

}  // namespace

std::vector<Parameter> read_parameters(const ObjectFile& cubin, const std::string& kernel) {
  const std::string symbol = cubin.symbol_stored_in("mote_kernel");
  if (symbol.empty() || cubin.section(".nv.constant0." + symbol).empty()) {
    throw InputError(fmt::format("'{}' is not a __global__ function that this file defines", kernel));
  }
  std::vector<Parameter> parameters = parse_parameter_table(cubin.section(".nv.info." + symbol));
  if (const auto function = find_function(cubin.unit(), symbol)) add_names(parameters, *function);
  return parameters;
}

}  // namespace mote::layout
