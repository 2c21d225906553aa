#include "app/files/pvd.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/error.h"

namespace mote::app {
namespace {

std::string escaped(std::string_view text) {
  constexpr std::string_view kMarkup = "&<>\"'";
  std::string result;
  for (const char letter : text) {
    result += kMarkup.find(letter) == std::string_view::npos ? std::string(1, letter)
                                                             : fmt::format("&#{:d};", letter);
  }
  return result;
}

bool is_printable_utf8(const std::filesystem::path& name) {
  try {
    return std::ranges::all_of(name.u32string(), [](char32_t letter) { return letter >= U' '; });
  } catch (const std::filesystem::filesystem_error&) {
    return false;
  }
}

}  // namespace

void require_xml_text(const std::filesystem::path& name) {
  if (is_printable_utf8(name)) return;
  throw BadInput(fmt::format("{:?}: the name goes into XML, so it must be UTF-8 with no control characters",
                             name.string()));
}

void write_pvd(OutputFile& file, std::span<const IndexEntry> entries) {
  file.write("<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n");
  for (const IndexEntry& entry : entries) {
    file.write(fmt::format("<DataSet timestep=\"{}\" part=\"0\" file=\"{}\"/>\n", entry.seconds,
                           escaped(entry.file.string())));
  }
  file.write("</Collection>\n</VTKFile>\n");
}

}  // namespace mote::app
