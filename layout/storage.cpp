#include "layout/storage.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "layout/error.h"

namespace mote::layout {
namespace {

// "[1][2]" for the sixth element of a 2 by 3 array.
std::string subscripts(const Field& field, std::size_t element) {
  std::string text;
  for (const std::size_t extent : std::views::reverse(field.extents)) {
    text.insert(0, fmt::format("[{}]", element % extent));
    element /= extent;
  }
  return text;
}

class CellWalk {
 public:
  explicit CellWalk(const TypeLayout& layout) : layout_(layout) {}

  // `shift` is the distance from the first element of the enclosing arrays to the current one.
  void add_record(const Field* record, std::size_t shift, const std::string& prefix) {
    for (const Slice& slice : slices(layout_, record)) {
      const Field& first = *slice.members.front();
      const std::size_t start = found.size();
      if (slice.members.size() == 1 && !slice.is_bits()) {
        add_field(first, shift, prefix);
      } else if (slice.is_bits() || !add_uniform_union(slice, shift, prefix)) {
        found.resize(start);
        found.push_back(
            {slice.offset + shift, slice.size, Kind::bytes, &first, prefix + first.member_name()});
      }
    }
  }

  void add_field(const Field& field, std::size_t shift, const std::string& prefix) {
    if (found.size() + field.elements() > kMaxCells) {
      throw InputError(
          fmt::format("{} has more than {} scalars, too many to pair one by one", layout_.name, kMaxCells));
    }
    for (std::size_t element = 0; element < field.elements(); ++element) {
      const std::size_t moved = shift + element * field.element_size();
      const std::string name = prefix + field.member_name() + subscripts(field, element);
      if (field.kind == Kind::record) {
        add_record(&field, moved, name + ".");
      } else {
        found.push_back({field.offset + moved, field.element_size(), field.kind, &field, name});
      }
    }
  }

  std::vector<Cell> found;

 private:
  // A union that only gives the same scalars more names, as GLM's x, r and s do, counts as those scalars.
  bool add_uniform_union(const Slice& slice, std::size_t shift, const std::string& prefix) {
    const auto start = static_cast<std::ptrdiff_t>(found.size());
    for (const Field* member : slice.members) {
      if (member->bits != 0) return false;
      add_field(*member, shift, prefix);
    }
    const std::ranges::subrange added(found.begin() + start, found.end());
    const auto differ = [](const Cell& a, const Cell& b) { return a.kind != b.kind || a.size != b.size; };
    if (std::ranges::adjacent_find(added, differ) != added.end()) return false;
    std::ranges::stable_sort(added, {}, &Cell::offset);
    found.erase(std::ranges::unique(added, {}, &Cell::offset).begin(), found.end());
    return true;
  }

  const TypeLayout& layout_;
};

}  // namespace

bool Slice::is_bits() const {
  return std::ranges::all_of(members, [](const Field* member) { return member->bits != 0; });
}

std::vector<Slice> slices(const TypeLayout& layout, const Field* record) {
  std::vector<const Field*> members = layout.members(record);
  std::ranges::stable_sort(members, {}, &Field::offset);
  std::vector<Slice> found;
  for (const Field* member : members) {
    if (!layout.holds_data(*member)) continue;
    if (!found.empty()) {
      Slice& last = found.back();
      const std::size_t last_end = last.offset + last.size;
      const bool continues_bits = member->bits != 0 && last.is_bits() && member->offset <= last_end;
      if (continues_bits || (member->in_union && member->offset < last_end)) {
        last.size = std::max(last_end, member->end()) - last.offset;
        last.members.push_back(member);
        continue;
      }
      // With [[no_unique_address]], a member may start in the tail padding of the one before.
      last.size = std::min(last.size, member->offset - last.offset);
    }
    found.push_back({member->offset, member->size, {member}});
  }
  return found;
}

std::vector<Cell> cells(const TypeLayout& layout, const Field* field) {
  CellWalk walk(layout);
  if (field == nullptr) {
    walk.add_record(nullptr, 0, "");
  } else {
    walk.add_field(*field, 0, "");
  }
  return std::move(walk.found);
}

}  // namespace mote::layout
