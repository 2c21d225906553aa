// Takes text files apart, however they were saved.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "layout/file_text.h"

namespace mote::app {

using layout::take_line;

constexpr std::string_view kBlanks = " \t\r\n";

// Drops a UTF-8 byte-order mark. Throws BadInput for UTF-16, and if nothing but blanks is left.
std::string_view without_mark(std::string_view text);

// Takes from the front of `text`. The word is empty if there is none.
std::string_view take_word(std::string_view& text, std::string_view separators = kBlanks);

// The whole word, which may be "nan" or "inf".
std::optional<double> number_in(std::string_view word);

// The same, but it throws BadInput if the word is no number.
double required_number(std::string_view word);

// A short, printable form of a word from a file, for a message.
std::string shown(std::string_view word);

std::string lower_case(std::string_view text);

}  // namespace mote::app
