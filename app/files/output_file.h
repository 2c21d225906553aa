// A file that appears whole or not at all.
#pragma once

#include <cstdint>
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
  // For a file that is not written in order. Do not mix it with write().
  void write_at(std::uint64_t place, std::span<const std::byte> bytes);
  // Waits for the disk, so that a loss of power after commit() cannot leave the file empty.
  void sync();
  void commit();

  // Where the bytes go until commit(), for another program that is to write them.
  [[nodiscard]] const std::filesystem::path& path_in_use() const { return draft_.empty() ? path_ : draft_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // empty for a pipe or a device, which is written directly
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
};

std::span<const std::byte> bytes_of(const auto& value) { return std::as_bytes(std::span(&value, 1)); }

// "a.png" if no file has that name, or else "a-2.png", and so on.
std::filesystem::path unused_name(const std::filesystem::path& wanted);

// In either case.
bool has_extension(const std::filesystem::path& path, std::string_view extension);
// Throws BadInput if it has not.
void require_extension(const std::filesystem::path& path, std::string_view extension);

}  // namespace mote::app
