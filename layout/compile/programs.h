// Finds other programs, wherever Mote has been installed or moved to.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::layout {

// `name` is a path, or a name to look for on the PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// The next two take a path from the time of the build. Conda shortens such paths inside the program as it
// installs it. So they cross into this file as C strings, whose length no compiler has worked out beforehand.

// The program that the build found. Failing that, one of its name beside Mote or on the PATH, or else `name`.
std::optional<std::filesystem::path> find_tool(const char* built_with, const char* name);

// Where libraries may be installed: the prefix that the build used, Mote's own, and the system's.
std::vector<std::filesystem::path> library_prefixes(const char* built_with);

}  // namespace mote::layout
