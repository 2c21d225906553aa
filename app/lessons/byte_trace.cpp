#include "app/lessons/byte_trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "layout/byte_map.h"
#include "layout/explain.h"

namespace mote::lessons {

std::string ByteTrace::hex_at(std::size_t offset) const {
  if (bytes.empty()) return "";
  return offset < bytes.size() ? fmt::format("{:02X}", bytes[offset]) : "--";
}

ByteTrace trace_of(const layout::Comparison& comparison) {
  const layout::ByteMap map = layout::byte_map(comparison);
  const auto fill = [&map](Strip& strip, const layout::TypeLayout& side) {
    strip.size = side.size;
    for (const auto& [begin, end, field] : layout::spans(side)) {
      strip.blocks.push_back({begin, end, field->name, "", static_cast<std::size_t>(map.owner(field->name))});
    }
  };
  ByteTrace trace{.end = std::max(comparison.host.size, comparison.device->size)};
  fill(trace.writer, comparison.host);
  fill(trace.reader, *comparison.device);
  for (const layout::Misread& misread : layout::misreads(comparison)) {
    const auto block = std::ranges::find(trace.reader.blocks, misread.field, &Block::name);
    if (block != trace.reader.blocks.end()) block->misread = misread.text;
  }
  return trace;
}

}  // namespace mote::lessons
