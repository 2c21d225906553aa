#include "layout/python/emit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "layout/error.h"
#include "layout/python/scalars.h"
#include "layout/storage.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

// Null if Python has to carry it as raw bytes.
const PythonScalar* python_scalar(const Field& field, Kind kind, std::size_t size) {
  if (kind == Kind::long_double) {
    throw InputError(fmt::format(
        "`{}` is a long double, which the device reads as a double; declare it as one", field.name));
  }
  if (kind == Kind::integer) kind = Kind::signed_integer;
  const auto found = std::ranges::find_if(
      kPythonScalars, [&](const PythonScalar& scalar) { return scalar.kind == kind && scalar.size == size; });
  return found == kPythonScalars.end() ? nullptr : &*found;
}

// What Python is told of a record's members: a run of bit-fields becomes the unsigned integer that holds it.
struct Member {
  std::string name;
  std::size_t offset;  // within the record
  const Field* field;
  std::size_t size;
  bool is_bits = false;

  [[nodiscard]] bool is_record() const { return !is_bits && field->kind == Kind::record; }
  [[nodiscard]] std::size_t element_size() const { return is_bits ? size : field->element_size(); }
  [[nodiscard]] const PythonScalar* scalar() const {
    return python_scalar(*field, is_bits ? Kind::unsigned_integer : field->kind, element_size());
  }
};

// Each inner list shares its bytes.
std::vector<std::vector<Member>> python_members(const TypeLayout& layout, const Field* record) {
  const std::size_t start = record == nullptr ? 0 : record->offset;
  std::vector<std::vector<Member>> groups;
  for (const Slice& slice : slices(layout, record)) {
    std::vector<Member>& group = groups.emplace_back();
    if (slice.is_bits()) {
      group.push_back({slice.members[0]->member_name() + "_bits", slice.offset - start, slice.members[0],
                       slice.size, true});
      continue;
    }
    for (const Field* field : slice.members) {
      group.push_back({field->member_name(), field->offset - start, field, std::min(field->size, slice.size),
                       field->bits != 0});
    }
  }
  return groups;
}

// A record that has a later member in its tail padding is cut short.
std::size_t record_size(const Member& member) { return std::min(member.element_size(), member.size); }

std::string python_name(const std::string& type) {
  constexpr std::string_view kTaken =
      "None True False as assert async await def del elif except finally from global import in is lambda "
      "nonlocal "
      "pass raise with yield np ctypes";
  std::string name;
  for (const char character : type) {
    if (is_word_character(character)) {
      name += character;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_') && !type.ends_with('_')) name.pop_back();
  return name.empty() || find_word(kTaken, name) != std::string_view::npos ? name + "_" : name;
}

std::string heading(const TypeLayout& device) {
  std::string text = fmt::format("# {}, as laid out by {}\n", device.name, device.origin.detail);
  for (const Field& field : device.fields) {
    if (field.bits != 0)
      text += fmt::format("# {}: {} bits, from bit {} of byte {}\n", field.name, field.bits, field.first_bit,
                          field.offset);
  }
  return text;
}

// `gap` goes between the keys of the dict.
std::string dtype_of(const TypeLayout& layout, const Field* record, std::size_t size, const char* gap) {
  std::vector<std::string> names;
  std::vector<std::string> formats;
  std::vector<std::size_t> offsets;
  for (const std::vector<Member>& group : python_members(layout, record)) {
    for (const Member& member : group) {
      std::string format;
      if (member.is_record()) {
        format = dtype_of(layout, member.field, record_size(member), " ");
      } else {
        format = member.scalar() == nullptr ? fmt::format("'V{}'", member.element_size())
                                            : fmt::format("'<{}'", member.scalar()->numpy);
      }
      const std::vector<std::size_t>& extents = member.field->extents;
      formats.push_back(extents.empty() ? format
                                        : fmt::format("({}, ({}{}))", format, fmt::join(extents, ", "),
                                                      extents.size() == 1 ? "," : ""));
      names.push_back(fmt::format("'{}'", member.name));
      offsets.push_back(member.offset);
    }
  }
  return fmt::format("{{'names': [{0}],{4}'formats': [{1}],{4}'offsets': [{2}],{4}'itemsize': {3}}}",
                     fmt::join(names, ", "), fmt::join(formats, ", "), fmt::join(offsets, ", "), size, gap);
}

// Classes are packed, and padded by hand, since ctypes knows nothing of CUDA's alignments.
class CtypesWriter {
 public:
  explicit CtypesWriter(const TypeLayout& layout) : layout_(layout) {}

  std::string write() {
    const std::string alignment =
        layout_.is_kernel ? "" : fmt::format("    _align_ = {}\n", layout_.alignment);
    add_record(python_name(layout_.name), nullptr, layout_.size, alignment);
    return text_;
  }

 private:
  struct Body {
    std::vector<std::string> entries;
    std::vector<std::string> anonymous;
    std::size_t end = 0;
  };

  std::string fresh_name(const char* stem) {
    return fmt::format("_{}_{}{}", python_name(layout_.name), stem, ++names_made_);
  }

  void pad(Body& body, std::size_t offset) {
    if (offset > body.end)
      body.entries.push_back(
          fmt::format("('_pad{}', ctypes.c_uint8 * {})", ++names_made_, offset - body.end));
    body.end = offset;
  }

  void add_class(const std::string& name, const char* base, const Body& body, const std::string& extra = "") {
    text_ +=
        fmt::format("\n\nclass {}(ctypes.{}):\n    _layout_ = 'ms'\n    _pack_ = 1\n{}", name, base, extra);
    if (!body.anonymous.empty())
      text_ += fmt::format("    _anonymous_ = ['{}']\n", fmt::join(body.anonymous, "', '"));
    text_ += "    _fields_ = [\n";
    for (const std::string& entry : body.entries) text_ += fmt::format("        {},\n", entry);
    text_ += "    ]\n";
  }

  void add_anonymous(Body& outer, const char* base, const Body& inner) {
    const std::string name = fresh_name("part");
    add_class(name, base, inner);
    outer.entries.push_back(fmt::format("('{0}', {0})", name));
    outer.anonymous.push_back(name);
  }

  void add_member(Body& body, const Member& member) {
    std::string type;
    if (member.is_record()) {
      type = fresh_name("member");
      add_record(type, member.field, record_size(member));
    } else {
      type = member.scalar() == nullptr ? fmt::format("ctypes.c_uint8 * {}", member.element_size())
                                        : fmt::format("ctypes.{}", member.scalar()->ctypes);
    }
    const std::vector<std::size_t>& extents = member.field->extents;
    for (const std::size_t extent : std::views::reverse(extents)) type += fmt::format(" * {}", extent);
    body.entries.push_back(fmt::format("('{}', {})", member.name, type));
  }

  void add_record(const std::string& name, const Field* record, std::size_t size,
                  const std::string& extra = "") {
    Body body;
    for (const std::vector<Member>& group : python_members(layout_, record)) {
      const std::size_t start = group.front().offset;
      pad(body, start);
      Body overlay;
      for (const Member& member : group) {
        body.end = std::max(body.end, member.offset + member.size);
        if (member.offset == start) {
          add_member(group.size() == 1 ? body : overlay, member);
          continue;
        }
        Body shifted;
        pad(shifted, member.offset - start);
        add_member(shifted, member);
        add_anonymous(overlay, "Structure", shifted);
      }
      if (group.size() > 1) add_anonymous(body, "Union", overlay);
    }
    pad(body, size);
    add_class(name, "Structure", body, extra);
  }

  const TypeLayout& layout_;
  std::string text_;
  int names_made_ = 0;
};

}  // namespace

std::string struct_format(const TypeLayout& device) {
  const std::vector<Cell> all = cells(device);
  // `P` exists only in native mode, which adds no padding of its own so long as every scalar is aligned.
  const bool is_native =
      std::ranges::all_of(all,
                          [](const Cell& cell) { return cell.offset % std::bit_floor(cell.size) == 0; }) &&
      std::ranges::count(all, Kind::pointer, &Cell::kind) != 0;
  std::vector<std::pair<std::size_t, char>> runs;
  const auto add = [&runs](std::size_t count, char code) {
    if (count == 0) return;
    if (runs.empty() || runs.back().second != code || code == 's') runs.emplace_back(0, code);
    runs.back().first += count;
  };
  std::size_t end = 0;
  for (const Cell& cell : all) {
    add(cell.offset - end, 'x');
    const Kind kind = cell.field->bits != 0 ? Kind::unsigned_integer : cell.kind;
    if (const PythonScalar* scalar = python_scalar(*cell.field, kind, cell.size)) {
      add(1, is_native && kind == Kind::pointer ? 'P' : scalar->code);
    } else {
      add(cell.size, 's');
    }
    end = cell.offset + cell.size;
  }
  add(device.size - end, 'x');
  std::string format = is_native ? "" : "=";
  for (const auto& [count, code] : runs)
    format += count == 1 ? std::string(1, code) : fmt::format("{}{}", count, code);
  return format;
}

std::string dtype_literal(const TypeLayout& device) { return dtype_of(device, nullptr, device.size, " "); }

std::string numpy_module(std::span<const TypeLayout> devices) {
  std::string text = "import numpy as np\n";
  for (const TypeLayout& device : devices) {
    text += fmt::format("\n{}{} = np.dtype(\n    {})\n", heading(device), python_name(device.name),
                        dtype_of(device, nullptr, device.size, "\n     "));
  }
  return text;
}

std::string ctypes_module(std::span<const TypeLayout> devices) {
  std::string text = "import ctypes\n";
  for (const TypeLayout& device : devices)
    text += "\n\n" + heading(device) + CtypesWriter(device).write().substr(2);
  return text;
}

std::string struct_formats(std::span<const TypeLayout> devices) {
  std::string text;
  for (const TypeLayout& device : devices)
    text += (devices.size() == 1 ? "" : device.name + " ") + struct_format(device) + "\n";
  return text;
}

}  // namespace mote::layout
