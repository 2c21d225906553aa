#include "app/files/output_file.h"

#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "sim/error.h"

namespace mote::app {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuse(const fs::path& path, int error) {
  const std::string message = fmt::format("cannot write {}: {}", path.string(), std::strerror(error));
  if (error == ENOSPC || error == EDQUOT) throw Unavailable(message);
  throw BadInput(message);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, Existing existing) : path_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_regular_file(status)) {
    if (existing == Existing::keep)
      throw BadInput(fmt::format("{} exists; add --overwrite to replace it", path.string()));
    path_ = fs::canonical(path);  // so that a link stays a link
  }
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    if (path_.has_parent_path() && !fs::create_directories(path_.parent_path(), error) && error)
      refuse(path, error.value());
    draft_ = path_.parent_path() / fmt::format(".mote-{:08x}.part", std::random_device()());
  }
  file_ = {draft_.empty() ? std::fopen(path_.c_str(), "wb") : std::fopen(draft_.c_str(), "wbx"), std::fclose};
  if (!file_) refuse(path, errno);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::fail() const {
  throw Unavailable(fmt::format("could not write {}: {}", path_.string(), std::strerror(errno)));
}

void OutputFile::write(std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::write_at(std::uint64_t place, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(place));
    if (written < 0) fail();
    bytes = bytes.subspan(written);
    place += written;
  }
}

void OutputFile::sync() {
  // EINVAL is from a file system that has nothing to wait for.
  if (std::fflush(file_.get()) != 0 || (fsync(fileno(file_.get())) != 0 && errno != EINVAL)) fail();
}

void OutputFile::commit() {
  if (std::fclose(file_.release()) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
}

fs::path unused_name(const fs::path& wanted) {
  fs::path name = wanted;
  std::error_code unreadable;
  for (int number = 2; fs::exists(fs::symlink_status(name, unreadable)); ++number)
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  return name;
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return strcasecmp(path.extension().c_str(), std::string(extension).c_str()) == 0;
}

void require_extension(const fs::path& path, std::string_view extension) {
  if (has_extension(path, extension)) return;
  throw BadInput(fmt::format("{}: the name must end in {}", path.string(), extension));
}

}  // namespace mote::app
