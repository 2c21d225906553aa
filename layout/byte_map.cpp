#include "layout/byte_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace mote::layout {
namespace {

// One side, as runs of bytes with one owner, padding included.
class Runs {
 public:
  Runs(const TypeLayout& side, ByteMap& map) {
    for (const Span& span : spans(side)) {
      if (map.owner(span.field->name) == kOutside) map.owners.push_back(span.field->name);
      runs_.insert(runs_.end(), {{span.begin, kPadding}, {span.end, map.owner(span.field->name)}});
    }
    if (runs_.empty() || runs_.back().end < side.size) runs_.push_back({side.size, kPadding});
    runs_.push_back({std::numeric_limits<std::size_t>::max(), kOutside});
  }

  [[nodiscard]] ByteLine line_at(std::size_t offset) const {
    ByteLine line{};
    for (int& owner : line) owner = run_at(offset++).owner;
    return line;
  }

  [[nodiscard]] std::size_t same_until(std::size_t offset) const { return run_at(offset).end; }

 private:
  struct Run {
    std::size_t end;
    int owner;
  };

  [[nodiscard]] const Run& run_at(std::size_t byte) const {
    return *std::ranges::upper_bound(runs_, byte, {}, &Run::end);
  }

  std::vector<Run> runs_;
};

}  // namespace

std::vector<Span> spans(const TypeLayout& layout) {
  std::vector<Span> all;
  for (const Field& field : layout.fields) {
    if (!layout.holds_data(field)) continue;
    const std::size_t shown_by_members = field.kind == Kind::record ? field.element_size() : 0;
    all.push_back({field.offset + shown_by_members, field.end(), &field});
  }
  std::ranges::stable_sort(all, {}, &Span::begin);
  std::vector<Span> visible;
  for (Span span : all) {
    if (!visible.empty()) span.begin = std::max(span.begin, visible.back().end);
    if (span.begin < span.end) visible.push_back(span);
  }
  return visible;
}

int ByteMap::owner(const std::string& field) const {
  const auto found = std::ranges::find(owners, field);
  return found == owners.end() ? kOutside : static_cast<int>(found - owners.begin());
}

ByteMap byte_map(const Comparison& comparison) {
  const TypeLayout nothing{};
  const TypeLayout& device_side = comparison.device ? *comparison.device : nothing;
  ByteMap map;
  const Runs host(comparison.host, map);
  const Runs device(device_side, map);
  const std::size_t size = std::max(comparison.host.size, device_side.size);
  for (std::size_t offset = 0; offset < size;) {
    const std::size_t same = std::min({host.same_until(offset), device.same_until(offset), size}) - offset;
    const ByteMapRow row{offset, std::max<std::size_t>(same / kLineBytes, 1), host.line_at(offset),
                         device.line_at(offset)};
    if (!map.rows.empty() && map.rows.back().host == row.host && map.rows.back().device == row.device) {
      map.rows.back().lines += row.lines;
    } else {
      map.rows.push_back(row);
    }
    offset += row.lines * kLineBytes;
  }
  return map;
}

char owner_letter(int owner) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (owner < 0) return owner == kPadding ? '.' : ' ';
  return kLetters[static_cast<std::size_t>(owner) % kLetters.size()];
}

std::vector<FieldRow> field_rows(const Comparison& comparison) {
  const TypeLayout nothing{};
  const TypeLayout& device = comparison.device ? *comparison.device : nothing;
  std::vector<FieldRow> rows;
  std::size_t visited = 0;
  const auto visit_device_up_to = [&](std::size_t limit) {
    for (; visited < limit; ++visited) {
      const Field& field = device.fields[visited];
      if (comparison.host.find(field.name) == nullptr) rows.push_back({nullptr, &field});
    }
  };
  for (const Field& field : comparison.host.fields) {
    const Field* twin = device.find(field.name);
    if (twin != nullptr) visit_device_up_to(device.index_of(*twin));
    rows.push_back({&field, twin});
  }
  visit_device_up_to(device.fields.size());
  return rows;
}

std::string size_text(const TypeLayout* type) {
  return type == nullptr ? "   -" : fmt::format("{:>4}, {}", type->size, type->alignment);
}

std::string extent_text(const Field* field) {
  if (field == nullptr) return "   -";
  if (field->bits == 0) return fmt::format("{:>4} +{}", field->offset, field->size);
  return fmt::format("{:>4} +{}b", fmt::format("{}.{}", field->offset, field->first_bit), field->bits);
}

}  // namespace mote::layout
