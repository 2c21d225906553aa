#include "layout/read/object_file.h"

#include <vector>

#include "layout/error.h"

namespace mote::layout {
namespace {

// Debug information is never looked for anywhere else, such as on a debuginfod server.
int no_separate_debug_file(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/,
                           Dwarf_Addr /*base*/, const char* /*file*/, const char* /*link*/, GElf_Word /*crc*/,
                           char** /*found*/) {
  return -1;
}

constexpr Dwfl_Callbacks kCallbacks{nullptr, no_separate_debug_file, dwfl_offline_section_address, nullptr};

GElf_Shdr header_of(Elf_Scn* section) {
  GElf_Shdr header{};
  gelf_getshdr(section, &header);
  return header;
}

}  // namespace

ObjectFile::ObjectFile(const std::filesystem::path& path) : session_(dwfl_begin(&kCallbacks), dwfl_end) {
  Dwfl_Module* module = dwfl_report_offline(session_.get(), "probe", path.c_str(), -1);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  Dwarf_Addr bias = 0;
  GElf_Ehdr header{};
  elf_ = module == nullptr ? nullptr : dwfl_module_getelf(module, &bias);
  if (gelf_getehdr(elf_, &header) == nullptr) throw CannotTell("the compiler's output is not an ELF object");
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) throw CannotTell("the host is big-endian, and no GPU is");
  if (header.e_machine == EM_CUDA) {
    // libdw does not know a cubin's relocations. They only fill in addresses, which are not needed.
    unrelocated_.reset(dwarf_begin_elf(elf_, DWARF_C_READ, nullptr));
    dwarf_ = unrelocated_.get();
  } else {
    dwarf_ = dwfl_module_getdwarf(module, &bias);
  }
  if (dwarf_ == nullptr) throw CannotTell("the compiler's output has no debug information");
}

Die ObjectFile::unit() const {
  Dwarf_CU* first = nullptr;
  Dwarf_Die die;
  if (dwarf_get_units(dwarf_, nullptr, &first, nullptr, nullptr, &die, nullptr) != 0) {
    throw CannotTell("the compiler's debug information is empty");
  }
  return Die(die);
}

std::size_t ObjectFile::pointer_size() const { return gelf_getclass(elf_) == ELFCLASS32 ? 4 : 8; }

Elf_Scn* ObjectFile::find_section(std::string_view name) const {
  std::size_t names = 0;
  elf_getshdrstrndx(elf_, &names);
  for (Elf_Scn* next = elf_nextscn(elf_, nullptr); next != nullptr; next = elf_nextscn(elf_, next)) {
    const char* found = elf_strptr(elf_, names, header_of(next).sh_name);
    if (found != nullptr && found == name) return next;
  }
  return nullptr;
}

std::string_view ObjectFile::section(std::string_view name) const {
  const Elf_Data* data = elf_getdata(find_section(name), nullptr);
  return data == nullptr ? std::string_view()
                         : std::string_view(static_cast<const char*>(data->d_buf), data->d_size);
}

std::string ObjectFile::symbol_stored_in(std::string_view variable) const {
  Elf_Scn* table = find_section(".symtab");
  std::vector<std::string> names;
  std::optional<GElf_Addr> address;
  for (GElf_Sym symbol; gelf_getsym(elf_getdata(table, nullptr), std::ssize(names), &symbol) != nullptr;) {
    names.emplace_back(elf_strptr(elf_, header_of(table).sh_link, symbol.st_name));
    if (names.back() == variable) address = symbol.st_value;
  }
  // Before sm_90, relocations have no addend.
  Elf_Data* with_addends = elf_getdata(find_section(".rela.nv.global.init"), nullptr);
  Elf_Data* without = elf_getdata(find_section(".rel.nv.global.init"), nullptr);
  GElf_Rela long_form;
  for (int index = 0; gelf_getrela(with_addends, index, &long_form) != nullptr; ++index) {
    if (long_form.r_offset == address) return names.at(GELF_R_SYM(long_form.r_info));
  }
  GElf_Rel short_form;
  for (int index = 0; gelf_getrel(without, index, &short_form) != nullptr; ++index) {
    if (short_form.r_offset == address) return names.at(GELF_R_SYM(short_form.r_info));
  }
  return "";
}

}  // namespace mote::layout
