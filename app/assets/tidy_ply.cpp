#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "app/assets/asset.h"
#include "app/assets/tidy.h"
#include "app/assets/words.h"
#include "sim/error.h"

namespace mote::app {
namespace {

struct Property {
  int count_bytes = 0;  // 0 unless it is a list
  int value_bytes = 0;
  bool corners = false;
};

struct Element {
  std::string_view name;
  std::uint64_t count = 0;
  std::vector<Property> properties{};
  std::string declarations{};
  int coordinates = 0;
};

struct Header {
  std::string_view format;
  std::vector<Element> elements;
};

int bytes_of(std::string_view type) {
  constexpr std::array<std::pair<std::string_view, int>, 16> kTypes{{{"char", 1},
                                                                     {"uchar", 1},
                                                                     {"int8", 1},
                                                                     {"uint8", 1},
                                                                     {"short", 2},
                                                                     {"ushort", 2},
                                                                     {"int16", 2},
                                                                     {"uint16", 2},
                                                                     {"int", 4},
                                                                     {"uint", 4},
                                                                     {"int32", 4},
                                                                     {"uint32", 4},
                                                                     {"float", 4},
                                                                     {"float32", 4},
                                                                     {"double", 8},
                                                                     {"float64", 8}}};
  for (const auto& [name, bytes] : kTypes) {
    if (name == type) return bytes;
  }
  throw BadInput(shown(type) + " is not a type that PLY has");
}

std::uint64_t count_in(std::string_view word) {
  const double count = number_in(word).value_or(-1);
  if (count < 0 || count > 1e18 || count != std::floor(count))
    throw BadInput(shown(word) + " is not a count");
  return static_cast<std::uint64_t>(count);
}

void add_property(std::string_view line, Element& element) {
  Property property;
  std::string_view type = take_word(line);
  element.declarations += "property ";
  if (type == "list") {
    const std::string_view count_type = take_word(line);
    property.count_bytes = bytes_of(count_type);
    element.declarations += fmt::format("list {} ", count_type);
    type = take_word(line);
  }
  property.value_bytes = bytes_of(type);
  const std::string_view name = take_word(line);
  property.corners = element.name == "face" && name.starts_with("vertex_ind");
  if (name == "x" || name == "y" || name == "z") ++element.coordinates;
  element.declarations += fmt::format("{} {}\n", type, name);
  element.properties.push_back(property);
}

Header take_header(std::string_view& text) {
  if (lower_case(take_word(text)) != "ply") throw BadInput("does not start with `ply`, as a PLY file does");
  Header header;
  while (true) {
    std::string_view line = take_line(text);
    const std::string_view kind = take_word(line);
    if (kind == "end_header") return header;
    if (text.empty()) throw BadInput("is cut off in its header");
    if (kind == "format") header.format = take_word(line);
    if (kind == "element") header.elements.push_back({take_word(line), count_in(take_word(line))});
    if (kind == "property" && !header.elements.empty()) add_property(line, header.elements.back());
  }
}

// Walks over the data after the header.
class Body {
 public:
  Body(std::string_view format, std::string_view bytes)
      : text_(format == "ascii"), big_endian_(format == "binary_big_endian"), rest_(bytes) {
    if (!text_ && !big_endian_ && format != "binary_little_endian") {
      throw BadInput(shown(format) + " is not a format that PLY has");
    }
  }

  void copy_record(const Element& element, std::string& to) {
    for (const Property& property : element.properties) {
      std::uint64_t values = 1;
      if (property.count_bytes > 0) values = count_of(copy_value(property.count_bytes, to));
      if (property.corners) {
        if (values < 3) throw BadInput("has fewer than three corners");
        triangles_ += values - 2;
      }
      for (; values > 0; --values) copy_value(property.value_bytes, to);
    }
    if (text_) to.back() = '\n';
  }

  [[nodiscard]] std::uint64_t triangles() const { return triangles_; }

 private:
  std::string_view copy_value(std::size_t bytes, std::string& to) {
    const std::string_view value = text_ ? take_word(rest_) : rest_.substr(0, bytes);
    if (value.size() < (text_ ? 1 : bytes)) throw BadInput("the file is cut off here");
    if (text_ && !number_in(value)) throw BadInput(shown(value) + " is not a number");
    to += value;
    if (text_) {
      to += ' ';
    } else {
      rest_.remove_prefix(bytes);
    }
    return value;
  }

  [[nodiscard]] std::uint64_t count_of(std::string_view value) const {
    if (text_) return count_in(value);
    std::uint64_t count = 0;
    for (std::size_t byte = 0; byte < value.size(); ++byte) {
      count = count << 8U | static_cast<unsigned char>(value[big_endian_ ? byte : value.size() - 1 - byte]);
    }
    return count;
  }

  bool text_;
  bool big_endian_;
  std::string_view rest_;
  std::uint64_t triangles_ = 0;
};

void check_counts(const std::vector<Element>& elements) {
  const auto vertices = std::ranges::find(elements, "vertex", &Element::name);
  if (vertices == elements.end() || vertices->count == 0) throw BadInput("has no vertices");
  if (vertices->coordinates != 3) throw BadInput("its vertices lack x, y or z");
  check_count(vertices->count, kMaxVertices, "vertices");
  for (const Element& element : elements) {
    if (element.count == 0) continue;
    if (element.name == "tristrips") throw BadInput("has triangle strips; save it with faces");
    if (element.name != "face") continue;
    check_count(element.count, kMaxTriangles, "triangles");
    if (std::ranges::none_of(element.properties, &Property::corners)) {
      throw BadInput("its faces lack `vertex_indices`");
    }
  }
}

}  // namespace

std::string tidy_ply(std::string_view bytes) {
  std::string_view text = without_mark(bytes);
  const Header header = take_header(text);
  check_counts(header.elements);
  Body body(header.format, text);
  std::string declarations;
  std::string data;
  for (const Element& element : header.elements) {
    if (element.count == 0 || element.properties.empty()) continue;
    const std::size_t start = data.size();
    for (std::uint64_t record = 1; record <= element.count; ++record) {
      try {
        body.copy_record(element, data);
      } catch (const BadInput& error) {
        throw BadInput(
            fmt::format("{} {} of {}: {}", shown(element.name), record, element.count, error.what()));
      }
    }
    if (element.name == "vertex" || element.name == "face") {
      declarations += fmt::format("element {} {}\n{}", element.name, element.count, element.declarations);
    } else {
      data.resize(start);
    }
  }
  check_count(body.triangles(), kMaxTriangles, "triangles");
  return data.insert(0, fmt::format("ply\nformat {} 1.0\n{}end_header\n", header.format, declarations));
}

}  // namespace mote::app
