#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "app/assets/asset.h"
#include "app/assets/tidy.h"
#include "app/assets/words.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr std::size_t kHeaderBytes = 84;  // the last four count the triangles
constexpr std::size_t kTriangleBytes = 50;

std::string tidy_binary(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes) throw BadInput("is cut off in its header");
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[kHeaderBytes - sizeof count], sizeof count);
  if (count == 0) throw BadInput("has no triangles");
  check_count(count, kMaxTriangles, "triangles");
  const std::size_t held = (bytes.size() - kHeaderBytes) / kTriangleBytes;
  if (held < count) throw BadInput(fmt::format("is cut off: it has {} of its {} triangles", held, count));
  return std::string(bytes.substr(0, kHeaderBytes + count * kTriangleBytes));
}

// Text is turned into the binary form, because Assimp trips over solids' names and leaks at a bad number.
class Facets {
 public:
  void add(std::string_view line) {
    for (std::string_view word; !(word = take_word(line)).empty();) {
      if (word == "normal") take_normal(line);
      if (word == "vertex") take_corner(line);
      if (word == "endloop" && corners_ != 0) throw BadInput("a facet must have three corners");
    }
  }

  std::string finish() {
    const auto count = static_cast<std::uint32_t>((bytes_.size() - kHeaderBytes) / kTriangleBytes);
    std::memcpy(&bytes_[kHeaderBytes - sizeof count], &count, sizeof count);
    return std::move(bytes_);
  }

 private:
  // Some programs write words such as 1.#IND for a facet with no area.
  void take_normal(std::string_view& line) {
    for (float& part : facet_[0]) part = static_cast<float>(number_in(take_word(line)).value_or(NAN));
  }

  void take_corner(std::string_view& line) {
    for (float& part : facet_.at(++corners_)) part = static_cast<float>(required_number(take_word(line)));
    if (corners_ < 3) return;
    bytes_.append(reinterpret_cast<const char*>(&facet_), sizeof facet_)
        .append(kTriangleBytes - sizeof facet_, '\0');
    facet_ = {};
    corners_ = 0;
  }

  std::array<std::array<float, 3>, 4> facet_{};  // the normal, and the corners
  std::size_t corners_ = 0;
  std::string bytes_ = std::string(kHeaderBytes, '\0');
};

std::string as_binary(std::string_view text) {
  Facets facets;
  std::string kind;
  for (std::size_t number = 1; text.find_first_not_of(kBlanks) != std::string_view::npos; ++number) {
    std::string line = lower_case(take_line(text));
    std::ranges::replace(line, ',', '.');  // the format has no commas, so these are a locale's decimal ones
    std::string_view rest = line;
    kind = take_word(rest);
    if (kind == "solid" || kind == "endsolid" || text.empty()) continue;
    try {
      facets.add(line);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("line {}: {}", number, error.what()));
    }
  }
  if (kind != "endsolid") throw BadInput("is cut off: it does not end with `endsolid`");
  return facets.finish();
}

}  // namespace

std::string tidy_stl(std::string_view bytes) {
  // Binary files may start with "solid" too, but any count within the limit has a zero byte.
  if (bytes.substr(0, kHeaderBytes).find('\0') != std::string_view::npos && !layout::is_utf16(bytes)) {
    return tidy_binary(bytes);
  }
  const std::string_view text = without_mark(bytes);
  std::string_view rest = text;
  return lower_case(take_word(rest)) == "solid" ? tidy_binary(as_binary(text)) : tidy_binary(bytes);
}

}  // namespace mote::app
