// Compiler flags, and the one form in which a check keeps them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::layout {

using Flags = std::vector<std::string>;

// Splits as a shell would, but expands nothing.
Flags split_command(std::string_view command);

// Makes each preprocessor option one word, with any path absolute: `-I` `inc` becomes `-I/base/inc`.
Flags normalise_flags(const Flags& flags, const std::filesystem::path& base);

struct PathFlag {
  std::string option;  // -I, -isystem, -iquote, -idirafter or -include
  std::filesystem::path path;
};

// These take normalised flags.
std::optional<PathFlag> as_path_flag(std::string_view flag);
bool is_macro_flag(std::string_view flag);
bool is_standard_flag(std::string_view flag);

}  // namespace mote::layout
