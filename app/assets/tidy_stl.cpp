#include <fmt/format.h>

#include <algorithm>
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

// Joins all solids into one, since Assimp trips over their names.
std::string tidy_text(std::string_view text) {
  std::string tidy = "solid\n";
  std::string kind;
  std::uint64_t corners = 0;
  for (std::size_t number = 1; text.find_first_not_of(kBlanks) != std::string_view::npos; ++number) {
    const std::string lower = lower_case(take_line(text));
    std::string_view line = lower;
    kind = take_word(line);
    if (kind == "solid" || kind == "endsolid" || text.empty()) continue;
    (tidy += lower) += '\n';
    if (kind == "endloop" && corners % 3 != 0) {
      throw BadInput(fmt::format("line {}: a facet must have three corners", number));
    }
    if (kind == "vertex") ++corners;
  }
  if (kind != "endsolid") throw BadInput("is cut off: it does not end with `endsolid`");
  if (corners == 0) throw BadInput("has no triangles");
  check_count(corners / 3, kMaxTriangles, "triangles");
  return tidy += "endsolid\n";
}

}  // namespace

std::string tidy_stl(std::string_view bytes) {
  // Binary files may start with "solid" too, but any count within the limit has a zero byte.
  if (bytes.substr(0, kHeaderBytes).find('\0') != std::string_view::npos && !bytes.starts_with("\xff\xfe")) {
    return tidy_binary(bytes);
  }
  const std::string_view text = without_mark(bytes);
  std::string_view rest = text;
  return lower_case(take_word(rest)) == "solid" ? tidy_text(text) : tidy_binary(bytes);
}

}  // namespace mote::app
