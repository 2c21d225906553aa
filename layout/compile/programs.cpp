#include "layout/compile/programs.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

fs::path own_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  const auto runs = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && !is_directory(path);
  };
  if (contains(name, "/")) return runs(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(search_path == nullptr ? "" : search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty() && runs(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

std::optional<fs::path> find_tool(const char* built_with, const char* name) {
  const fs::path path = built_with;
  for (const fs::path& candidate : {path, own_folder() / path.filename(), path.filename(), fs::path(name)}) {
    if (auto found = find_program(candidate)) return found;
  }
  return std::nullopt;
}

std::vector<fs::path> library_prefixes(const char* built_with) {
  return {built_with, own_folder().parent_path(), "/usr/local", "/usr"};
}

}  // namespace mote::layout
