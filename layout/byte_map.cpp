#include "layout/byte_map.h"

#include <algorithm>

namespace mote::layout {
namespace {

ByteLine line_at(std::size_t offset, const TypeLayout& side, const TypeLayout& host) {
  ByteLine line{};
  for (std::size_t column = 0; column < kLineBytes; ++column) {
    const std::size_t byte = offset + column;
    int owner = byte < side.size ? kPadding : kOutside;
    for (const Field& field : side.fields) {
      if (byte < field.offset || byte >= field.offset + field.size) continue;
      const Field* twin = host.find(field.name);
      owner = twin == nullptr ? kDeviceOnly : static_cast<int>(twin - host.fields.data());
    }
    line.at(column) = owner;
  }
  return line;
}

}  // namespace

std::vector<ByteMapRow> byte_map(const Comparison& comparison) {
  const TypeLayout& host = comparison.host;
  const TypeLayout device = comparison.device.value_or(TypeLayout{});
  std::vector<ByteMapRow> rows;
  for (std::size_t offset = 0; offset < std::max(host.size, device.size); offset += kLineBytes) {
    const ByteMapRow row{offset, 1, line_at(offset, host, host), line_at(offset, device, host)};
    if (!rows.empty() && rows.back().host == row.host && rows.back().device == row.device) {
      ++rows.back().lines;
    } else {
      rows.push_back(row);
    }
  }
  return rows;
}

char owner_letter(int owner) {
  switch (owner) {
    case kPadding:
      return '.';
    case kOutside:
      return ' ';
    case kDeviceOnly:
      return '?';
    default:
      return static_cast<char>('a' + owner % 26);
  }
}

}  // namespace mote::layout
