#include "app/assets/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "sim/error.h"

namespace mote::app {

std::string_view without_mark(std::string_view text) {
  if (layout::is_utf16(text)) throw BadInput("the text is UTF-16; save it as UTF-8");
  if (text.starts_with(layout::kByteOrderMark)) text.remove_prefix(layout::kByteOrderMark.size());
  if (text.find_first_not_of(kBlanks) == std::string_view::npos) throw BadInput("the file is empty");
  return text;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  const auto separates = [&](char c) { return std::ranges::find(separators, c) != separators.end(); };
  const auto* start = std::ranges::find_if_not(text, separates);
  const auto* end = std::find_if(start, text.end(), separates);
  text = {end, text.end()};
  return {start, end};
}

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc{} || end != word.end()) return {};
  return number;
}

double required_number(std::string_view word) {
  if (const std::optional<double> number = number_in(word)) return *number;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  const std::string hint = number_in(with_point) ? "; decimals follow a point: " + shown(with_point) : "";
  throw BadInput(shown(word) + " is not a number" + hint);
}

std::string shown(std::string_view word) { return fmt::format("{:?}", word.substr(0, 24)); }

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

}  // namespace mote::app
