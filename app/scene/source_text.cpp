#include "app/scene/source_text.h"

#include <algorithm>

#include "layout/file_text.h"
#include "layout/text.h"

namespace mote::app {
namespace {

using layout::kByteOrderMark;

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

SourceText::SourceText(std::string text) : text_(std::move(text)), root_(parse_toml(text_)) {
  lines_.push_back(text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  for (std::size_t place = 0; place < text_.size(); ++place) {
    if (text_[place] == '\n') lines_.push_back(place + 1);
  }
}

// toml++ counts lines and columns from 1, and columns in characters.
std::size_t SourceText::place_of(toml::source_position position) const {
  std::size_t place = lines_.at(position.line - 1);
  for (toml::source_index column = 1; column < position.column && place < text_.size(); ++column) {
    ++place;
    while (continues_a_character(text_[place])) ++place;
  }
  return place;
}

Span SourceText::span_of(const toml::source_region& region) const {
  return {place_of(region.begin), place_of(region.end)};
}

std::size_t SourceText::line_begin(std::size_t place) const {
  return *std::prev(std::ranges::upper_bound(lines_, place));
}

std::size_t SourceText::line_end(std::size_t place) const {
  return std::min(text_.find_first_of("\r\n", place), text_.size());
}

std::size_t SourceText::next_line(std::size_t place) const {
  const auto next = std::ranges::upper_bound(lines_, place);
  return next == lines_.end() ? text_.size() : *next;
}

char SourceText::opening_of(std::size_t line) const {
  const std::size_t first = text_.find_first_not_of(" \t\r", line);
  return first == std::string::npos ? '\n' : text_[first];
}

std::size_t SourceText::with_comments_above(std::size_t place) const {
  for (std::size_t line = line_begin(place); line > lines_.front(); line = line_begin(line - 1)) {
    if (opening_of(line_begin(line - 1)) != '#') return line;
  }
  return line_begin(place);
}

std::size_t SourceText::with_comments_below(std::size_t place) const {
  std::size_t last = place;
  while (opening_of(next_line(last)) == '#') last = line_end(next_line(last));
  return line_end(opening_of(next_line(last)) == '\n' ? last : place);
}

std::size_t SourceText::with_empty_line_above(std::size_t line) const {
  return line > lines_.front() && opening_of(line_begin(line - 1)) == '\n' ? line_begin(line - 1) : line;
}

void SourceText::replace(Span span, std::string_view replacement) {
  const bool has_returns = text_[line_end(0)] == '\r';
  changes_.push_back(
      {span, layout::replace_all(std::string(replacement), "\n", has_returns ? "\r\n" : "\n")});
}

std::string SourceText::changed() const {
  std::vector<Change> changes = changes_;
  std::ranges::stable_sort(
      changes, {}, [](const Change& change) { return std::pair(change.span.begin, change.span.end); });
  std::string result;
  std::size_t copied = 0;
  for (const auto& [span, replacement] : changes) {
    if (span.begin < copied) continue;
    result += text({copied, span.begin}) + replacement;
    copied = span.end;
  }
  return result + text_.substr(copied);
}

}  // namespace mote::app
