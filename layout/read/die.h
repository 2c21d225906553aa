// One entry of DWARF debug information, as a small value over libdw's.
#pragma once

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <optional>
#include <string>
#include <vector>

namespace mote::layout {

// Valid while the ObjectFile that it came from lives.
class Die {
 public:
  explicit Die(const Dwarf_Die& die) : die_(die) {}

  [[nodiscard]] int tag() const { return dwarf_tag(&die_); }
  [[nodiscard]] Dwarf_Off id() const { return dwarf_dieoffset(&die_); }
  [[nodiscard]] bool has(unsigned attribute) const { return dwarf_hasattr(&die_, attribute) != 0; }
  [[nodiscard]] std::string text(unsigned attribute) const;  // empty if it is absent
  [[nodiscard]] std::string name() const { return text(DW_AT_name); }
  [[nodiscard]] std::optional<std::size_t> number(unsigned attribute) const;
  [[nodiscard]] std::string file() const;  // where it is declared, as the compiler spelled it
  [[nodiscard]] std::vector<Die> children() const;
  [[nodiscard]] std::optional<Die> child(const std::string& child_name) const;
  [[nodiscard]] std::optional<Die> reference(unsigned attribute) const;
  // Throws CannotTell if it has none.
  [[nodiscard]] Die type() const;
  // With typedefs and qualifiers taken off.
  [[nodiscard]] Die peeled() const;
  [[nodiscard]] bool is_record() const;
  // Of a member or a base, within its record.
  [[nodiscard]] std::size_t member_offset() const;
  [[nodiscard]] bool is_public_in(const Die& record) const;

 private:
  mutable Dwarf_Die die_;  // libdw caches in it
};

}  // namespace mote::layout
