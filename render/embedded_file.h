// Files that cmake/embed.cmake builds into the program.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mote {

struct EmbeddedFile {
  std::string_view name;  // with no folder
  std::string_view bytes;
};

inline std::string_view embedded(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.bytes;
  }
  throw std::logic_error(std::string(name) + " is not built into the program");
}

}  // namespace mote
