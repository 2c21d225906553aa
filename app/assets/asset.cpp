#include "app/assets/asset.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <vector>

#include "app/assets/words.h"
#include "app/scene/suggest.h"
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

std::string read_bytes(const fs::path& path, std::uintmax_t limit) {
  constexpr std::size_t kBlock = 1U << 16U;
  std::ifstream file(path, std::ios::binary);
  if (!file.is_open()) throw BadInput(std::strerror(errno));
  std::error_code no_size;  // as with a pipe
  const std::uintmax_t size = fs::file_size(path, no_size);
  const auto check_size = [limit](std::uintmax_t so_far) {
    if (so_far > limit) throw BadInput(fmt::format("a file may be at most {} MiB", limit >> 20U));
  };
  if (!no_size) check_size(size);
  std::string bytes;
  for (std::size_t block = no_size ? kBlock : size + 1; file; block = kBlock) {
    const std::size_t start = bytes.size();
    bytes.resize(start + block);
    bytes.resize(start + file.read(&bytes[start], static_cast<std::streamsize>(block)).gcount());
    if (file.bad()) throw BadInput(std::strerror(errno));
    check_size(bytes.size());
  }
  return bytes;
}

Asset read_asset(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw BadInput(error.message());
  // Reading a pipe or a device might never end.
  if (!fs::is_regular_file(status))
    throw BadInput(fs::is_directory(status) ? "is a folder" : "is not a file");
  std::string bytes = read_bytes(path, kMaxAssetBytes);
  if (bytes.empty()) throw BadInput("the file is empty");
  return with_fingerprint(path, std::move(bytes));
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
