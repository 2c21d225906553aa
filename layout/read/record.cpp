#include "layout/read/record.h"

#include <cxxabi.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <memory>

namespace mote::layout {
namespace {

std::string demangled(const std::string& name) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text == nullptr ? name : text.get();
}

// `Leaf` for `ns::Outer<int>::Leaf<0, ns::Tag>`
std::string bare_name(const std::string& qualified) {
  std::string bare;
  int nesting = 0;
  for (const char character : qualified) {
    if (character == '<') ++nesting;
    if (nesting == 0) bare += character;
    if (nesting == 0 && character == ':') bare.clear();
    if (character == '>') --nesting;
  }
  return bare;
}

bool is_closure(const Die& record) {
  return (record.name().empty() || record.name().starts_with("<lambda")) && record.child("operator()");
}

std::vector<Die> bases_of(const Die& record) {
  std::vector<Die> bases;
  for (const Part& part : parts_of(record)) {
    if (part.role == Role::base) bases.push_back(part.die.type().peeled());
  }
  return bases;
}

struct Ancestry {
  std::vector<Dwarf_Off> empty_bases;
  bool branches = false;

  void add(const Die& record) {
    const std::vector<Die> bases = bases_of(record);
    branches = branches || bases.size() > 1;
    for (const Die& base : bases) {
      if (is_empty_class(base)) empty_bases.push_back(base.id());
      add(base);
    }
  }
};

// Whether an object of `type` has one of `classes` at its very start.
bool starts_with_one_of(const Die& type, const std::vector<Dwarf_Off>& classes) {
  if (type.tag() == DW_TAG_array_type) return starts_with_one_of(type.type().peeled(), classes);
  if (!type.is_record()) return false;
  return std::ranges::count(classes, type.id()) != 0 ||
         std::ranges::any_of(parts_of(type), [&](const Part& part) {
           return part.role != Role::virtual_base && part.die.member_offset() == 0 &&
                  starts_with_one_of(part.die.type().peeled(), classes);
         });
}

}  // namespace

std::string source_name(const Die& die) {
  constexpr std::size_t kEscapeLength = 6;
  std::string name = die.name();
  for (std::size_t at = name.find("_u"); at != std::string::npos && at + kEscapeLength <= name.size();
       at = name.find("_u", at + 1)) {
    std::uint16_t code = 0;
    const char* end = name.data() + at + kEscapeLength;
    const bool is_escape =
        std::from_chars(&name[at + 2], end, code, 16).ptr == end && code >= 0xA0 && code < 0xD800;
    if (is_escape) name.replace(at, kEscapeLength, std::filesystem::path(std::u16string(1, code)).string());
  }
  return name;
}

std::vector<Part> parts_of(const Die& record) {
  std::vector<Part> parts;
  for (const Die& die : record.children()) {
    if (die.tag() == DW_TAG_inheritance) {
      const Role role = die.has(DW_AT_virtuality) ? Role::virtual_base : Role::base;
      parts.push_back({role, bare_name(die.type().peeled().name()), die});
    }
    if (die.tag() != DW_TAG_member || die.has(DW_AT_declaration)) continue;
    const std::string name = source_name(die);
    const bool is_generated = die.has(DW_AT_artificial) || die.number(DW_AT_decl_line).value_or(0) == 0;
    if (is_generated && (name.starts_with("_vptr") || name == "__vptr")) {
      parts.push_back({Role::vtable_pointer, "(vtable)", die});
    } else if (is_generated && (name.starts_with("__b_") || name.starts_with("__v_"))) {
      parts.push_back(
          {name[2] == 'b' ? Role::base : Role::virtual_base, bare_name(demangled(name.substr(4))), die});
    } else if (name.starts_with("__") && is_closure(record)) {
      parts.push_back({Role::member, name.substr(2), die});  // g++'s name for a capture
    } else if (!name.empty()) {
      parts.push_back({Role::member, name, die});
    } else if (die.type().peeled().is_record()) {
      parts.push_back({Role::unnamed_member, "", die});
    }
  }
  return parts;
}

bool is_empty_class(const Die& type) {
  return type.is_record() && std::ranges::all_of(parts_of(type), [](const Part& part) {
           return part.role == Role::base && is_empty_class(part.die.type().peeled());
         });
}

std::vector<Feature> inheritance_features(const Die& record) {
  std::vector<Feature> features;
  const std::vector<Part> parts = parts_of(record);
  const auto first = [&parts](Role role) { return std::ranges::find(parts, role, &Part::role); };
  if (first(Role::vtable_pointer) != parts.end()) features.push_back(Feature::virtual_functions);
  if (first(Role::virtual_base) != parts.end()) features.push_back(Feature::virtual_base);

  Ancestry ancestry;
  ancestry.add(record);
  if (ancestry.branches && ancestry.empty_bases.size() > 1) features.push_back(Feature::several_empty_bases);
  const auto field = first(Role::member);
  if (field != parts.end() && !ancestry.empty_bases.empty() &&
      std::ranges::all_of(bases_of(record), is_empty_class) &&
      starts_with_one_of(field->die.type().peeled(), ancestry.empty_bases)) {
    features.push_back(Feature::empty_base_in_first_field);
  }
  return features;
}

std::string type_name(const Die& type) {
  if (const std::string name = type.name(); !name.empty())
    return name.starts_with("_Z") ? demangled(name) : name;
  const auto inner = type.reference(DW_AT_type);
  const std::string inner_name = inner ? type_name(*inner) : "void";
  switch (type.tag()) {
    case DW_TAG_pointer_type:
      return inner_name + "*";
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
      return inner_name + "&";
    case DW_TAG_ptr_to_member_type:
      return "member pointer";
    case DW_TAG_subroutine_type:
      return "function";
    case DW_TAG_enumeration_type:
      return "enum";
    case DW_TAG_union_type:
      return "union";
    default:
      return type.is_record() ? "struct" : inner_name;
  }
}

}  // namespace mote::layout
