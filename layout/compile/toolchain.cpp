#include "layout/compile/toolchain.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "layout/compile/programs.h"
#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

fs::path find_compiler(const char* variable, const char* built_with, const char* name, const char* purpose) {
  if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen != '\0') {
    if (const auto found = find_program(chosen)) return *found;
    throw CannotTell(
        fmt::format("cannot find {}: {} is set to '{}', which is no program", name, variable, chosen));
  }
  if (const auto found = find_tool(built_with, name)) return *found;
  throw CannotTell(
      fmt::format("cannot find {}, which gives {}; put it on the PATH or set {}", name, purpose, variable));
}

std::vector<fs::path> existing(std::vector<fs::path> folders) {
  std::erase_if(folders, [](const fs::path& folder) { return access(folder.c_str(), R_OK) != 0; });
  return folders;
}

}  // namespace

fs::path find_nvcc() {
  return find_compiler("MOTE_NVCC", MOTE_BUILT_WITH_NVCC, "nvcc", "the device's layout");
}

fs::path find_host_compiler() {
  return find_compiler("MOTE_CXX", MOTE_BUILT_WITH_CXX, "g++", "the host's layout");
}

fs::path find_clang() {
  return find_compiler("MOTE_CLANG", MOTE_BUILT_WITH_CLANG, "clang++", "the layout for a --host-target");
}

fs::path find_named_compiler(const std::string& name) {
  if (const auto found = find_program(name)) return *found;
  throw InputError(fmt::format("cannot find the host compiler '{}'", name));
}

std::vector<fs::path> cuda_include_dirs() {
  const fs::path root = fs::canonical(find_nvcc()).parent_path().parent_path();
  for (const char* folder : {"targets/x86_64-linux/include", "targets/sbsa-linux/include", "include"}) {
    if (exists(root / folder / "cuda_runtime.h")) return existing({root / folder, root / folder / "cccl"});
  }
  return {};
}

std::vector<fs::path> library_include_dirs() {
  std::vector<fs::path> folders;
  for (const fs::path& prefix : library_prefixes(MOTE_BUILT_WITH_PREFIX)) {
    folders.insert(folders.end(), {prefix / "include", prefix / "include/eigen3"});
  }
  return existing(folders);
}

bool is_installed_header(const fs::path& file) {
  std::vector<fs::path> roots = library_include_dirs();
  std::ranges::copy(cuda_include_dirs(), std::back_inserter(roots));
  return contains(file.string(), "/include/c++/") ||
         std::ranges::any_of(roots, [&file](const fs::path& root) {
           return file.string().starts_with(fs::weakly_canonical(root).string() + "/");
         });
}

}  // namespace mote::layout
