#include "layout/read/kernel_parameters.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/error.h"
#include "layout/read/record.h"

namespace mote::layout {
namespace {

// `.nv.info.<kernel>` is a list of attributes. Each starts with this, and only the sized ones go on.
struct AttributeHeader {
  std::uint8_t format;
  std::uint8_t id;
  std::uint16_t value;
};
constexpr std::uint8_t kSizedFormat = 4;
constexpr std::uint8_t kParameter = 0x17;
constexpr std::uint8_t kParameterOfLargeBlock = 0x45;  // in a block of more than 4 KiB

struct ParameterAttribute {
  std::uint32_t symbol;
  std::uint16_t ordinal;
  std::uint16_t offset;
  std::uint32_t size_and_flags;
};
constexpr int kSizeShift = 18;
constexpr std::uint32_t kLargeSizeMask = 0xFFFF;

template <class T>
T front_of(std::string_view bytes) {
  if (bytes.size() < sizeof(T)) throw CannotTell("the cubin's table of kernel parameters is cut short");
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

std::vector<Parameter> parse_table(std::string_view bytes) {
  std::vector<Parameter> parameters;
  while (!bytes.empty()) {
    const auto header = front_of<AttributeHeader>(bytes);
    bytes.remove_prefix(sizeof header);
    if (header.format != kSizedFormat) continue;
    if (header.id == kParameter || header.id == kParameterOfLargeBlock) {
      const auto entry = front_of<ParameterAttribute>(bytes);
      const std::size_t size = header.id == kParameter ? entry.size_and_flags >> kSizeShift
                                                       : entry.size_and_flags & kLargeSizeMask;
      parameters.resize(std::max<std::size_t>(parameters.size(), entry.ordinal + 1));
      parameters[entry.ordinal] = {fmt::format("arg{}", entry.ordinal), entry.offset, size};
    }
    bytes.remove_prefix(std::min<std::size_t>(header.value, bytes.size()));
  }
  return parameters;
}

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
  std::vector<Parameter> parameters = parse_table(cubin.section(".nv.info." + symbol));
  if (const auto function = find_function(cubin.unit(), symbol)) add_names(parameters, *function);
  return parameters;
}

}  // namespace mote::layout
