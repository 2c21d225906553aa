// A TOML document beside its text: where each node stands, and changes to that text.
#pragma once

#include <string>
#include <vector>

#include "app/scene/toml.h"

namespace mote::app {

// In bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

class SourceText {
 public:
  // Throws toml::parse_error.
  explicit SourceText(std::string text);

  [[nodiscard]] const toml::table& root() const { return root_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string text(Span span) const { return text_.substr(span.begin, span.end - span.begin); }
  [[nodiscard]] Span span_of(const toml::source_region& region) const;

  [[nodiscard]] std::size_t line_begin(std::size_t place) const;
  // Before the line's ending, of either kind.
  [[nodiscard]] std::size_t line_end(std::size_t place) const;
  [[nodiscard]] std::size_t next_line(std::size_t place) const;

  // Where the comment lines that touch this line from above begin. Those that open the file are about the
  // file, and do not count.
  [[nodiscard]] std::size_t with_comments_above(std::size_t place) const;
  // The end of the comment lines that touch this line from below, unless they lead on to something else.
  [[nodiscard]] std::size_t with_comments_below(std::size_t place) const;
  [[nodiscard]] std::size_t with_empty_line_above(std::size_t line) const;

  // Notes a change, in which each \n stands for the file's own line ending. Places stay those of text().
  void replace(Span span, std::string_view replacement);
  void insert(std::size_t place, std::string_view addition) { replace({place, place}, addition); }
  // The text with the changes made. Of two that overlap, the later is left out.
  [[nodiscard]] std::string changed() const;

 private:
  struct Change {
    Span span;
    std::string replacement;
  };

  [[nodiscard]] std::size_t place_of(toml::source_position position) const;
  // The line's first character that is not a space, or \n if it has none.
  [[nodiscard]] char opening_of(std::size_t line) const;

  std::string text_;
  toml::table root_;
  std::vector<std::size_t> lines_;  // where each begins
  std::vector<Change> changes_;
};

}  // namespace mote::app
