#include "layout/python/pairing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "layout/storage.h"

namespace mote::layout {
namespace {

using Cells = std::vector<const Cell*>;

std::size_t end_of(const Cell& cell) { return cell.offset + cell.size; }

// "b" for level 1 of "a[2].b[3].c", and empty past the last level.
std::string name_at(const Cell& cell, std::size_t level) {
  std::string_view rest = cell.name;
  for (; level > 0; --level) {
    const std::size_t dot = rest.find('.');
    if (dot == std::string_view::npos) return "";
    rest.remove_prefix(dot + 1);
  }
  return std::string(rest.substr(0, rest.find_first_of(".[")));
}

bool differ_only_in_sign(Kind a, Kind b) {
  return std::min(a, b) == Kind::signed_integer && std::max(a, b) == Kind::unsigned_integer;
}

// Where the host put the bytes of one of the device's cells.
struct Source {
  std::size_t offset;
  std::size_t size;
  Kind kind;
};

class Pairing {
 public:
  Pairing(const TypeLayout& sent, const TypeLayout& device)
      : values(cells(sent)), places(cells(device)), sources(places.size()), used(values.size()) {
    const auto addresses = [](const std::vector<Cell>& all) {
      Cells pointers;
      for (const Cell& cell : all) pointers.push_back(&cell);
      return pointers;
    };
    pair_by_name(addresses(values), addresses(places), 0);
  }

  std::vector<Cell> values;                    // Python's
  std::vector<Cell> places;                    // the device's
  std::vector<std::optional<Source>> sources;  // for each place
  std::vector<bool> used;                      // for each value
  std::set<std::string> other_sign;

 private:
  void pair_by_name(Cells sent, Cells read, std::size_t level) {
    std::map<std::string, std::pair<Cells, Cells>> groups;
    for (const Cell* value : sent) groups[name_at(*value, level)].first.push_back(value);
    for (const Cell* place : read) groups[name_at(*place, level)].second.push_back(place);
    const auto count_groups = [&](auto side) {
      return std::ranges::count_if(groups,
                                   [side](const auto& group) { return !(group.second.*side).empty(); });
    };
    const auto fewer = std::min(count_groups(&std::pair<Cells, Cells>::first),
                                count_groups(&std::pair<Cells, Cells>::second));
    std::erase_if(groups, [](const auto& group) {
      return group.first.empty() || group.second.first.empty() || group.second.second.empty();
    });
    // A lone `x` in common may be chance.
    if (2 * std::ssize(groups) > fewer) {
      for (const auto& [name, group] : groups) pair_by_name(group.first, group.second, level + 1);
      const auto is_paired = [&](const Cell* cell) { return groups.contains(name_at(*cell, level)); };
      std::erase_if(sent, is_paired);
      std::erase_if(read, is_paired);
    }
    if (!pair_in_place(sent, read)) pair_in_order(sent, read);
  }

  // Extra values may then lie in the padding, as the dummies do that people write to line things up.
  bool pair_in_place(const Cells& sent, const Cells& read) {
    std::vector<std::pair<const Cell*, const Cell*>> pairs;
    const Cell* last = nullptr;
    for (const Cell* place : read) {
      const auto here = std::ranges::lower_bound(sent, place->offset, {}, &Cell::offset);
      const bool continues_bytes =
          last != nullptr && last->kind == Kind::bytes && end_of(*place) <= end_of(*last);
      if (!continues_bytes) {
        if (here == sent.end() || (*here)->offset != place->offset) return false;
        last = *here;
      }
      const bool fits =
          last->kind == Kind::bytes ? end_of(*place) <= end_of(*last) : last->size == place->size;
      if (!fits && place->kind != Kind::bytes) return false;
      pairs.emplace_back(last, place);
    }
    for (const auto& [value, place] : pairs) {
      take(sent, std::ranges::lower_bound(sent, value->offset, {}, &Cell::offset), *place,
           place->offset - value->offset);
    }
    return true;
  }

  void pair_in_order(const Cells& sent, const Cells& read) {
    auto value = sent.begin();
    for (auto place = read.begin(); place != read.end() && value != sent.end();) {
      const std::size_t start = (*place)->offset;
      const auto next = take(sent, value, **place++, 0);
      // Raw bytes stand for as many scalars as fit in them.
      for (;
           (*value)->kind == Kind::bytes && place != read.end() && end_of(**place) - start <= (*value)->size;
           ++place) {
        take(sent, value, **place, (*place)->offset - start);
      }
      value = next;
    }
  }

  // Gives `place` the bytes of `value` from `skip` on, and returns the first value that is left.
  Cells::const_iterator take(const Cells& sent, Cells::const_iterator value, const Cell& place,
                             std::size_t skip) {
    const Cell& first = **value;
    Source source{first.offset + skip, first.size, first.kind};
    const auto use = [this](const Cell* cell) {
      used[static_cast<std::size_t>(cell - values.data())] = true;
    };
    use(*value++);
    if (first.kind == Kind::bytes) {
      source = {source.offset, std::min(place.size, first.size - skip), place.kind};
    } else if (place.kind == Kind::bytes) {
      // A union or a run of bit-fields takes every value that starts inside it.
      for (; value != sent.end() && (*value)->offset < first.offset + place.size; ++value) {
        use(*value);
        source.size = end_of(**value) - first.offset;
      }
      // A union may be left part empty, and bit-fields may be sent in a wider integer.
      const bool is_bits = place.field->bits != 0;
      if (is_bits ? source.size < place.size || !reads_alike(first.kind, Kind::integer)
                  : source.size > place.size)
        return value;
      source.size = place.size;
    } else if (differ_only_in_sign(first.kind, place.kind)) {
      other_sign.insert(place.field->name);
      source.kind = place.kind;
    }
    sources[static_cast<std::size_t>(&place - places.data())] = source;
    return value;
  }
};

// The host's version of one of the device's fields, or nothing if no value was meant for it.
std::optional<Field> sent_for(const Field& field, const Pairing& pairing) {
  const std::vector<Cell>& places = pairing.places;
  std::optional<Field> sent;
  bool moves_whole = true;
  std::size_t end = 0;
  for (auto place = std::ranges::upper_bound(places, field.offset, {}, end_of);
       place != places.end() && place->offset < field.end(); ++place) {
    const std::optional<Source>& source = pairing.sources[static_cast<std::size_t>(place - places.begin())];
    if (!source) {
      moves_whole = false;
      continue;
    }
    if (!sent) {
      sent = field;
      sent->offset = std::max(source->offset + field.offset, place->offset) - place->offset;
    }
    moves_whole = moves_whole && source->size == place->size &&
                  source->offset + field.offset == place->offset + sent->offset;
    end = std::max(end, source->offset + source->size);
    const bool is_this_scalar = place->field == &field && place->kind != Kind::bytes;
    if (is_this_scalar && reads_alike(sent->kind, field.kind)) sent->kind = source->kind;
  }
  if (sent && !moves_whole) sent->size = end - std::min(end, sent->offset);
  return sent;
}

// Fields describe only the first element of an array. A later one that goes wrong by itself gets its own.
void add_later_element(const Pairing& pairing, TypeLayout& host, TypeLayout& device) {
  for (std::size_t index = 0; index < pairing.places.size(); ++index) {
    const Cell& place = pairing.places[index];
    const std::optional<Source>& source = pairing.sources[index];
    if (source && source->offset == place.offset && source->size == place.size &&
        reads_alike(source->kind, place.kind))
      continue;
    if (place.name == place.field->name) return;
    device.fields.push_back({place.name, place.offset, place.size, 0, place.kind, place.field->type});
    if (source)
      host.fields.push_back({place.name, source->offset, source->size, 0, source->kind, place.field->type});
    return;
  }
}

}  // namespace

Comparison compare_python(const TypeLayout& sent, const TypeLayout& device) {
  const Pairing pairing(sent, device);
  TypeLayout host{device.name, sent.origin, sent.size, sent.alignment, {}, device.is_kernel};
  std::size_t skipped_depth = std::string::npos;
  for (const Field& field : device.fields) {
    if (field.depth > skipped_depth) continue;
    const std::optional<Field> twin = sent_for(field, pairing);
    skipped_depth = twin ? std::string::npos : field.depth;
    if (twin) host.fields.emplace_back(*twin).alignment = 0;
  }

  std::set<std::string> in_padding;
  const Field* last_extra = nullptr;
  for (std::size_t index = 0; index < pairing.values.size(); ++index) {
    const Cell& value = pairing.values[index];
    if (pairing.used[index] || value.field == last_extra) continue;
    const auto next = std::ranges::upper_bound(pairing.places, value.offset, {}, end_of);
    if (end_of(value) <= (next == pairing.places.end() ? device.size : next->offset)) {
      in_padding.insert(value.field->name);
    } else {
      const std::string name = device.find(value.name) == nullptr ? value.name : value.name + " (extra)";
      host.fields.push_back({name, value.offset, value.size, 0, value.kind, value.field->type});
      last_extra = value.field;
    }
  }

  Comparison comparison = compare(host, device);
  if (comparison.differences.empty()) {
    TypeLayout spelled_out = device;
    add_later_element(pairing, host, spelled_out);
    comparison = compare(host, spelled_out);
  }
  if (!in_padding.empty() && comparison.differences.empty()) {
    comparison.notes.push_back(fmt::format(
        "Python puts values in padding, which the kernel never reads: `{}`.", fmt::join(in_padding, "`, `")));
  }
  if (!pairing.other_sign.empty()) {
    comparison.notes.push_back(fmt::format(
        "The sign differs for `{}`. That is harmless until a value is negative or uses the top bit.",
        fmt::join(pairing.other_sign, "`, `")));
  }
  return comparison;
}

}  // namespace mote::layout
