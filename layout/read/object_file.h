// An object file from a host compiler, or a cubin from nvcc. Both are ELF with DWARF.
#pragma once

#include <elfutils/libdwfl.h>
#include <gelf.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "layout/read/die.h"

namespace mote::layout {

class ObjectFile {
 public:
  // Throws CannotTell if it is not little-endian ELF with debug information.
  explicit ObjectFile(const std::filesystem::path& path);

  [[nodiscard]] Die unit() const;
  [[nodiscard]] std::size_t pointer_size() const;
  // Empty if there is none.
  [[nodiscard]] std::string_view section(std::string_view name) const;
  // The symbol whose address initialises a `__device__` variable, or nothing.
  [[nodiscard]] std::string symbol_stored_in(std::string_view variable) const;

 private:
  [[nodiscard]] Elf_Scn* find_section(std::string_view name) const;

  std::unique_ptr<Dwfl, decltype(&dwfl_end)> session_;
  Elf* elf_ = nullptr;
  Dwarf* dwarf_ = nullptr;
  std::unique_ptr<Dwarf, decltype(&dwarf_end)> unrelocated_{nullptr, dwarf_end};
};

}  // namespace mote::layout
