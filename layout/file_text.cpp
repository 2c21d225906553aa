#include "layout/file_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "layout/error.h"

namespace mote::layout {

std::string read_bytes(const std::filesystem::path& path, std::uintmax_t limit) {
  constexpr std::size_t kBlock = 1U << 16U;
  std::ifstream file(path, std::ios::binary);
  if (!file.is_open()) throw InputError(std::generic_category().message(errno));
  std::error_code no_size;  // as with a pipe
  const std::uintmax_t size = file_size(path, no_size);
  const auto check_size = [limit](std::uintmax_t so_far) {
    if (so_far > limit)
      throw InputError(fmt::format("it is larger than {} MiB, which is the limit", limit >> 20U));
  };
  if (!no_size) check_size(size);
  std::string bytes;
  for (std::size_t block = no_size ? kBlock : size + 1; file; block = kBlock) {
    const std::size_t start = bytes.size();
    bytes.resize(start + block);
    bytes.resize(start + file.read(&bytes[start], static_cast<std::streamsize>(block)).gcount());
    if (file.bad()) throw InputError(std::generic_category().message(errno));
    check_size(bytes.size());
  }
  return bytes;
}

void require_plain_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) throw InputError(error.message());
  if (!is_regular_file(status))
    throw InputError(is_directory(status) ? "it is a folder" : "it is not a plain file");
}

bool is_utf16(std::string_view text) { return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(),
                              std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

}  // namespace mote::layout
