// Reading and writing the small text files of a check.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mote::layout {

// With no byte order mark. Throws an InputError for anything but a readable UTF-8 or 8-bit file of at most
// kMaxFileBytes.
std::string read_text(const std::filesystem::path& path);

// Makes the folders too.
void write_text(const std::filesystem::path& path, std::string_view text);

// With no line endings, of any system.
std::vector<std::string> split_lines(std::string_view text);

std::string_view trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);
bool is_word_character(char character);

// Where `word` first stands with no letter, digit or underscore beside it, or npos.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0);

}  // namespace mote::layout
