#include "app/lessons/decoder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <optional>

#include "layout/text.h"
#include "sim/error.h"

namespace mote::lessons {
namespace {

using Word = std::array<std::uint8_t, 4>;

template <class Number, class... Base>
std::optional<Number> whole_of(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint32_t> from_bytes(std::string_view text) {
  Word word{};
  if (text.size() != 3 * word.size() - 1) return std::nullopt;
  for (std::size_t index = 0; index < word.size(); ++index) {
    const auto byte = whole_of<std::uint8_t>(text.substr(3 * index, 2), 16);
    if (!byte || (index > 0 && text[3 * index - 1] != ' ')) return std::nullopt;
    word.at(index) = *byte;
  }
  return std::bit_cast<std::uint32_t>(word);
}

std::optional<std::uint32_t> parse(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) return whole_of<std::uint32_t>(text.substr(2), 16);
  if (layout::contains(text, " ")) return from_bytes(text);
  if (text.find_first_not_of("-0123456789") == std::string_view::npos) {
    if (const auto negative = whole_of<std::int32_t>(text)) return static_cast<std::uint32_t>(*negative);
    return whole_of<std::uint32_t>(text);
  }
  const auto number = whole_of<float>(text);
  return number ? std::optional(std::bit_cast<std::uint32_t>(*number)) : std::nullopt;
}

}  // namespace

std::uint32_t bits_of(std::string_view text) {
  if (const auto bits = parse(layout::trim(text))) return *bits;
  throw BadInput(
      fmt::format("{:?} is not a 32-bit value. Write an int (-1), a float (1.0), a word (0x3F800000) or "
                  "bytes (00 00 80 3F)",
                  text));
}

std::vector<std::pair<std::string, std::string>> readings_of(std::uint32_t bits) {
  const auto number = std::bit_cast<float>(bits);
  return {{"float", std::isnan(number) ? "NaN" : fmt::to_string(number)},
          {"int", fmt::to_string(static_cast<std::int32_t>(bits))},
          {"unsigned", fmt::to_string(bits)},
          {"word", fmt::format("0x{:08X}", bits)},
          {"bytes", fmt::format("{:02X}", fmt::join(std::bit_cast<Word>(bits), " "))}};
}

}  // namespace mote::lessons
