#include "layout/read/die.h"

#include "layout/error.h"

namespace mote::layout {

std::string Die::text(unsigned attribute) const {
  Dwarf_Attribute value;
  const char* found = dwarf_formstring(dwarf_attr_integrate(&die_, attribute, &value));
  return found == nullptr ? "" : found;
}

std::optional<std::size_t> Die::number(unsigned attribute) const {
  Dwarf_Attribute value;
  Dwarf_Word found = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&die_, attribute, &value), &found) != 0) return std::nullopt;
  return found;
}

std::string Die::file() const {
  const char* found = dwarf_decl_file(&die_);
  return found == nullptr ? "" : found;
}

std::vector<Die> Die::children() const {
  std::vector<Die> found;
  Dwarf_Die next;
  for (int status = dwarf_child(&die_, &next); status == 0; status = dwarf_siblingof(&next, &next)) {
    found.emplace_back(next);
  }
  return found;
}

std::optional<Die> Die::child(const std::string& child_name) const {
  for (const Die& candidate : children()) {
    if (candidate.name() == child_name) return candidate;
  }
  return std::nullopt;
}

std::optional<Die> Die::reference(unsigned attribute) const {
  Dwarf_Attribute value;
  Dwarf_Die found;
  if (dwarf_formref_die(dwarf_attr_integrate(&die_, attribute, &value), &found) == nullptr)
    return std::nullopt;
  return Die(found);
}

Die Die::type() const {
  if (const auto found = reference(DW_AT_type)) return *found;
  throw CannotTell("the debug information gives no type for '" + name() + "'");
}

Die Die::peeled() const {
  Dwarf_Die found;
  return dwarf_peel_type(&die_, &found) == 0 ? Die(found) : *this;
}

bool Die::is_record() const {
  return tag() == DW_TAG_structure_type || tag() == DW_TAG_class_type || tag() == DW_TAG_union_type;
}

std::size_t Die::member_offset() const {
  Dwarf_Attribute value;
  if (dwarf_attr(&die_, DW_AT_data_member_location, &value) == nullptr) return 0;
  // nvcc writes an expression, and the others a constant, which libdw turns into the same expression.
  Dwarf_Op* operations = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(&value, &operations, &count) != 0 || count != 1 ||
      operations->atom != DW_OP_plus_uconst) {
    throw CannotTell("the debug information gives no fixed offset for '" + name() + "'");
  }
  return operations->number;
}

bool Die::is_public_in(const Die& record) const {
  const std::size_t by_default = record.tag() == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
  return number(DW_AT_accessibility).value_or(by_default) == DW_ACCESS_public;
}

}  // namespace mote::layout
