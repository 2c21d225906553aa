#include "layout/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>

#include "layout/error.h"
#include "layout/request.h"

namespace mote::layout {

std::string read_text(const std::filesystem::path& path) {
  const auto refuse = [&path](std::string_view why) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), why));
  };
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error) throw refuse(error.message());
  if (!is_regular_file(status))
    throw refuse(is_directory(status) ? "it is a folder" : "it is not a plain file");
  const std::uintmax_t size = file_size(path);
  if (size > kMaxFileBytes) throw refuse(fmt::format("it is larger than {} MiB", kMaxFileBytes >> 20));

  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw refuse(std::generic_category().message(errno));
  std::string text(size, '\0');
  text.resize(static_cast<std::size_t>(stream.read(text.data(), std::ssize(text)).gcount()));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw refuse("it is UTF-16, which the compilers do not read; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

void write_text(const std::filesystem::path& path, std::string_view text) {
  create_directories(path.parent_path());
  std::ofstream stream(path, std::ios::binary);
  if (!(stream << text).flush()) {
    throw CannotTell(
        fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(errno)));
  }
}

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_word_character(char character) {
  return character == '_' || std::isalnum(static_cast<unsigned char>(character)) != 0;
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  for (std::size_t at = text.find(word, from); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end]))) {
      return at;
    }
  }
  return std::string_view::npos;
}

}  // namespace mote::layout
