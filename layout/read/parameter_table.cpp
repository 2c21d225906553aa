#include "layout/read/parameter_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "layout/error.h"

namespace mote::layout {
namespace {

// The section is a list of attributes. Each starts with this, and only the sized ones go on.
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

}  // namespace

std::vector<Parameter> parse_parameter_table(std::string_view bytes) {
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

}  // namespace mote::layout
