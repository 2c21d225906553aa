#include "app/assets/asset.h"

#include <fmt/format.h>

#include <vector>

#include "app/assets/words.h"
#include "app/scene/suggest.h"
#include "layout/error.h"
#include "render/embedded_file.h"
#include "sim/error.h"

namespace mote {
std::span<const EmbeddedFile> asset_files();
}

namespace mote::app {
namespace {

namespace fs = std::filesystem;

Asset with_fingerprint(const fs::path& path, std::string bytes) {
  const std::uint64_t fingerprint = std::hash<std::string>{}(bytes);
  return {path, std::move(bytes), fingerprint};
}

}  // namespace

// Windows and macOS ignore case, and Windows has backslashes, so scenes from there may rely on either.
std::string hint_if_missing(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return "";
  if (path.native().find_first_of("\\\b\f\n\r\t") != std::string::npos)
    return "; folders are separated by /, and not by a backslash";
  fs::path found;
  for (const fs::path& part : path) {
    fs::path name = part;
    if (!fs::exists(found / part, error)) {
      for (fs::directory_iterator entry(found / ".", error); entry != end(entry); entry.increment(error)) {
        if (lower_case(entry->path().filename().native()) == lower_case(part.native()))
          name = entry->path().filename();
      }
    }
    found /= name;
    if (!fs::exists(found, error)) return "";
  }
  return fmt::format("; case matters, so did you mean `{}`?", found.string());
}

Asset read_asset(const fs::path& path) {
  try {
    layout::require_plain_file(path);  // opening a pipe might never end
    std::string bytes = layout::read_bytes(path, kMaxAssetBytes);
    if (bytes.empty()) throw BadInput("the file is empty");
    return with_fingerprint(path, std::move(bytes));
  } catch (const layout::InputError& error) {
    throw BadInput(error.what() + hint_if_missing(path));
  }
}

Asset built_in_asset(std::string_view name) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : asset_files()) {
    if (file.name == name) return with_fingerprint(name, std::string(file.bytes));
    names.emplace_back(file.name);
  }
  throw BadInput("no such built-in file; " + suggest(name, names));
}

std::string extension_of(const fs::path& path) {
  return path.has_extension() ? lower_case(path.extension().string().substr(1)) : "";
}

void check_count(std::uint64_t count, std::uint64_t limit, std::string_view things) {
  if (count > limit) throw BadInput(fmt::format("has more than {} {}, which is the limit", limit, things));
}

}  // namespace mote::app
