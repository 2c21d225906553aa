// Help with a misspelt word.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mote::app {

// The one of `choices` that is closest to `word`, if it is close.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> choices);

// "did you mean `rate`?" if one of `choices` is close to `word`, and otherwise a list of them all.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace mote::app
