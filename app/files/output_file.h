// A file that appears whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace mote::app {

class OutputFile {
 public:
  enum class Existing : bool { keep, replace };

  // Open it before slow work, so that a bad path fails at once. Creates missing folders. Throws BadInput.
  OutputFile(const std::filesystem::path& path, Existing existing);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // These throw Unavailable, as on a full disk.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // empty for a pipe or a device, which is written directly
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
};

// Throws BadInput unless `path` ends in `extension`, in either case.
void require_extension(const std::filesystem::path& path, std::string_view extension);

}  // namespace mote::app
