#include "app/scene/suggest.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace mote::app {
namespace {

// Levenshtein's distance, ignoring case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 0; index < to.size(); ++index) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[index]));
      diagonal = std::exchange(row[index + 1],
                               std::min({diagonal + (same ? 0 : 1), row[index] + 1, row[index + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> choices) {
  constexpr std::size_t kLongestWord = 256;
  if (choices.empty() || word.size() > kLongestWord) return {};
  const auto distance = [word](const std::string& choice) { return edit_distance(word, choice); };
  const std::string& best = *std::ranges::min_element(choices, {}, distance);
  return 2 * distance(best) <= std::max(word.size(), best.size()) ? std::optional(best) : std::nullopt;
}

std::string suggest(std::string_view word, std::span<const std::string> choices) {
  if (choices.empty()) return "there is nothing to choose from";
  if (const auto best = nearest(word, choices)) return fmt::format("did you mean `{}`?", *best);
  return fmt::format("the choices are {}", fmt::join(choices, ", "));
}

}  // namespace mote::app
