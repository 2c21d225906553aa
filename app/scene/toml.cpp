#define TOML_IMPLEMENTATION
#include "app/scene/toml.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::app {
namespace {

// Where the string or the comment that starts at `at` ends. That may be past the end of the text.
std::size_t end_of_prose(std::string_view text, std::size_t at) {
  const char mark = text[at];
  if (mark == '#') return text.find('\n', at);
  const std::string quote(text.substr(at).starts_with(std::string(3, mark)) ? 3 : 1, mark);
  for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at) {
    if (mark == '"' && text[at] == '\\') ++at;
  }
  return quote.size() == 1 ? at + 1 : text.find_first_not_of(mark, at);
}

// toml++ limits only how deep brackets go. It recurses once for each part of a key, and takes a time that
// goes with the square of the number of tables.
void check_keys(std::string_view text) {
  std::size_t parts = 1;
  std::size_t tables = 0;
  int open_brackets = 0;
  bool in_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const char mark = text[at];
    if (mark == '.') ++parts;
    if (mark == '[') ++open_brackets;
    if (mark == ']' && --open_brackets == 0 && !in_value) tables += parts;
    if (mark == '=') tables += parts - 1;
    if (parts > kMaxKeyParts || tables > kMaxTables) {
      const std::string reason = parts > kMaxKeyParts
                                     ? fmt::format("a key may have at most {} parts", kMaxKeyParts)
                                     : fmt::format("a scene may have at most {} tables", kMaxTables);
      const auto line = static_cast<toml::source_index>(std::ranges::count(text.substr(0, at), '\n') + 1);
      throw toml::parse_error(reason.c_str(), toml::source_position{line, 1});
    }
    if (mark == '=' || mark == ',' || mark == '\n') parts = 1;
    in_value = mark == '=' || (in_value && (mark != '\n' || open_brackets > 0));
    at = mark == '#' || mark == '"' || mark == '\'' ? end_of_prose(text, at) : at + 1;
  }
}

}  // namespace

toml::table parse_toml(std::string_view text, std::string_view file) {
  check_keys(text);
  return toml::parse(text, file);
}

}  // namespace mote::app
