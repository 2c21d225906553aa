// Help with a misspelt word.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace mote::app {

// "did you mean `rate`?" if one of `choices` is close to `word`, and otherwise a list of them all.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace mote::app
