#include "layout/doubts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "layout/text.h"

namespace mote::layout {
namespace {

constexpr std::size_t kLargestPortableParameterAlignment = 16;
constexpr std::size_t kVectorBytes = 16;

template <class Predicate>
bool any_neighbours(const TypeLayout& layout, Predicate holds) {
  const auto holds_in = [&](const Field* record) {
    const std::vector<const Field*> members = layout.members(record);
    return std::ranges::adjacent_find(
               members, [&](const Field* a, const Field* b) { return holds(*a, *b); }) != members.end();
  };
  return holds_in(nullptr) ||
         std::ranges::any_of(layout.fields, [&](const Field& field) { return holds_in(&field); });
}

// MSVC opens a new unit whenever the type changes, and never lets another member share one.
bool mixes_bit_fields(const Comparison& comparison) {
  const auto mixed = [](const Field& a, const Field& b) {
    return a.bits != 0 && b.bits != 0 && a.unit_size != b.unit_size;
  };
  const auto shares_unit = [](const Field& a, const Field& b) {
    if ((a.bits == 0) == (b.bits == 0) || a.in_union) return false;
    const std::size_t unit = std::max(a.unit_size, b.unit_size);
    return (a.end() - 1) / unit == b.offset / unit;
  };
  return any_neighbours(comparison.host, mixed) || any_neighbours(*comparison.device, shares_unit);
}

// The attribute is not in the debug information. It shows as an overlap, or else in the source.
bool uses_no_unique_address(const TypeLayout& layout) {
  const auto overlap = [](const Field& a, const Field& b) {
    return !a.in_union && a.bits == 0 && a.size != 0 && b.offset < a.end();
  };
  std::map<std::string, std::vector<std::string>> sources;
  const auto is_marked = [&sources](const Field& field) {
    const auto& [file, line] = field.declared;
    if (line == 0 || !std::filesystem::is_regular_file(file)) return false;
    const auto [lines, is_new] = sources.try_emplace(file);
    if (is_new) lines->second = split_lines(read_text(file));
    if (line > lines->second.size()) return false;
    const std::string_view above = line > 1 ? trim(lines->second[line - 2]) : "";
    return contains(lines->second[line - 1], "no_unique_address") || above.ends_with("no_unique_address]]");
  };
  return any_neighbours(layout, overlap) || std::ranges::any_of(layout.fields, is_marked);
}

bool reuses_tail_padding(const Comparison& comparison) {
  return std::ranges::any_of(comparison.device->bases, [&](const Base& base) {
    return base.room != 0 && std::ranges::any_of(comparison.host.bases, [&](const Base& whole) {
             // nvcc describes a base whose tail may be reused without that tail.
             return whole.name == base.name && whole.size > base.size && base.room < whole.size;
           });
  });
}

void add_windows_doubts(Comparison& comparison, bool is_32_bit) {
  const TypeLayout& host = comparison.host;
  const std::array<std::pair<bool, const char*>, 8> hazards{{
      {host.has(Feature::virtual_functions), "virtual functions"},
      {host.has(Feature::member_pointer), "a pointer to a member"},
      {host.has(Feature::several_empty_bases), "several empty bases"},
      {host.has(Feature::empty_base_in_first_field), "an empty base that is repeated in the first field"},
      {host.has(Feature::windows_sized_scalar), "a long, a wchar_t or a long double"},
      {mixes_bit_fields(comparison), "bit-fields mixed with other types"},
      {uses_no_unique_address(host) || uses_no_unique_address(*comparison.device), "[[no_unique_address]]"},
      {reuses_tail_padding(comparison), "a member in the tail padding of a base"},
  }};
  for (const auto& [present, what] : hazards) {
    if (!present) continue;
    comparison.doubts.push_back({fmt::format(
        "it has {}, which nvcc may lay out another way on Windows, and that cannot be measured from Linux",
        what)});
  }
  const auto vector = std::ranges::find_if(host.fields, [](const Field& field) {
    return field.element_size() == kVectorBytes && field.type_defined.file.ends_with("vector_types.h");
  });
  if (is_32_bit && vector != host.fields.end() && !comparison.differences.empty()) {
    comparison.notes.push_back(fmt::format(
        "On 32-bit MSVC, CUDA's header does not align `{}` to 16 as it does on the device.", vector->type));
  }
  comparison.notes.emplace_back(
      "The device's side is that of nvcc for Linux, which does not see code under `_WIN32` or `_MSC_VER`.");
}

void add_parameter_doubts(Comparison& comparison, const Build& build) {
  const std::vector<const Field*> parameters = comparison.device->members();
  const auto found = std::ranges::find_if(parameters, [](const Field* parameter) {
    return parameter->alignment > kLargestPortableParameterAlignment;
  });
  if (found == parameters.end()) return;
  const std::string text = fmt::format("`{}` is aligned to {}, so its offset depends on the GPU architecture",
                                       (*found)->name, (*found)->alignment);
  if (build.arch.empty()) {
    comparison.doubts.push_back({text + "; name yours with --arch", false});
  } else {
    comparison.notes.push_back(text + ". Passing it by pointer works on all of them.");
  }
}

}  // namespace

void add_doubts(Comparison& comparison, const Build& build) {
  const TypeLayout& device = *comparison.device;
  if (build.targets_windows()) add_windows_doubts(comparison, build.targets_32_bit_x86());
  if (device.is_kernel && comparison.host.origin.source == Source::python)
    add_parameter_doubts(comparison, build);
  if (device.has(Feature::virtual_base) || comparison.host.has(Feature::virtual_base)) {
    comparison.doubts.push_back(
        {"it has a virtual base, which is found through a table that is only valid on the side that built "
         "the object",
         false});
  } else if (device.has(Feature::virtual_functions)) {
    comparison.notes.emplace_back(
        "It has virtual functions. A copy carries the host's vtable pointer, so a virtual call on the "
        "device faults, and CUDA does not allow it as a kernel argument.");
  }
}

}  // namespace mote::layout
