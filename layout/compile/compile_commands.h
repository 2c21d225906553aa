// Takes the flags that bear on layout from a compile_commands.json. No command in it is ever run.
#pragma once

#include <filesystem>
#include <string>

#include "layout/compile/flags.h"

namespace mote::layout {

struct ProjectFlags {
  Flags host;
  Flags device;
  std::string arch;  // empty if no entry names one
};

// A header has no entry of its own, so each side takes the flags of the nearest source in its language:
// the file itself, then one that includes it, then the one that shares most of its path. If the project
// has sources in only one language, both sides use that one.
ProjectFlags read_compile_commands(const std::filesystem::path& database, const std::filesystem::path& file);

}  // namespace mote::layout
