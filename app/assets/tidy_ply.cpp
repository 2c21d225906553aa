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

struct Type {
  std::size_t bytes = 0;
  bool whole = true;
};

// Assimp is given only what a mesh needs, since it trusts the rest, such as a face's texture coordinates.
enum class Use : std::uint8_t { none, coordinate, normal_or_color, corners };

struct Property {
  std::optional<Type> count;  // of a list
  Type value;
  Use use = Use::none;
};

struct Element {
  std::string_view name;
  std::uint64_t count = 0;
  std::vector<Property> properties{};
  std::string declarations{};  // of the properties that have a use

  [[nodiscard]] std::ptrdiff_t count_of(Use use) const {
    return std::ranges::count(properties, use, &Property::use);
  }
};

struct Header {
  std::string_view format;
  std::vector<Element> elements;
};

Type type_named(std::string_view name) {
  if (name == "float" || name == "float32") return {4, false};
  if (name == "double" || name == "float64") return {8, false};
  const std::string_view integer = name.substr(name.starts_with('u') ? 1 : 0);
  if (integer == "char" || integer == "int8") return {1};
  if (integer == "short" || integer == "int16") return {2};
  if (integer == "int" || integer == "int32") return {4};
  throw BadInput(shown(name) + " is not a type that PLY has");
}

std::uint64_t count_in(std::string_view word) {
  const double count = number_in(word).value_or(-1);
  if (count < 0 || count > 1e18 || count != std::floor(count))
    throw BadInput(shown(word) + " is not a count");
  return static_cast<std::uint64_t>(count);
}

Use use_of(std::string_view name, const Element& element, bool is_list) {
  constexpr std::array kOthers{"nx",  "ny",    "nz",   "normal_x", "normal_y", "normal_z",
                               "red", "green", "blue", "r",        "g",        "b"};
  if (element.name == "face" && is_list && name.starts_with("vertex_ind")) return Use::corners;
  if (element.name != "vertex" || is_list) return Use::none;
  if (name == "x" || name == "y" || name == "z") return Use::coordinate;
  return std::ranges::count(kOthers, name) > 0 ? Use::normal_or_color : Use::none;
}

void add_property(std::string_view line, Element& element) {
  Property& property = element.properties.emplace_back();
  std::string_view type = take_word(line);
  if (type == "list") {
    property.count = type_named(take_word(line));
    if (!property.count->whole) throw BadInput("the length of a list must be an integer");
    type = take_word(line);
  }
  property.value = type_named(type);
  const std::string_view name = take_word(line);
  property.use = use_of(name, element, property.count.has_value());
  if (property.use == Use::corners) {
    element.declarations +=
        fmt::format("property list uint{} {} vertex_indices\n", 8 * property.count->bytes, type);
  } else if (property.use != Use::none) {
    element.declarations += fmt::format("property {} {}\n", type, name);
  }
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
      const std::size_t start = to.size();
      std::uint64_t values = 1;
      if (property.count) values = count_of(copy_value(*property.count, to));
      if (property.use == Use::corners) {
        if (values < 3) throw BadInput("has fewer than three corners");
        triangles_ += values - 2;
      }
      for (; values > 0; --values)
        copy_value({property.value.bytes, property.value.whole && property.use != Use::none}, to);
      if (property.use == Use::none) to.resize(start);
    }
    if (text_ && !element.declarations.empty()) to.back() = '\n';
  }

  [[nodiscard]] std::uint64_t triangles() const { return triangles_; }

  // If the header counts too few of something, all that follows it has been taken for something else.
  void check_end() {
    if (text_ && number_in(take_word(rest_))) throw BadInput("has more numbers than its header calls for");
  }

 private:
  std::string_view copy_value(Type type, std::string& to) {
    const std::string_view value = text_ ? take_word(rest_) : rest_.substr(0, type.bytes);
    if (value.size() < (text_ ? 1 : type.bytes)) throw BadInput("the file is cut off here");
    if (!text_) {
      to += value;
      rest_.remove_prefix(type.bytes);
    } else if (const double number = required_number(value); !type.whole) {
      (to += value) += ' ';
    } else if (std::abs(number) < 0x1p32 && number == std::floor(number)) {
      (to += std::to_string(std::llround(number))) += ' ';  // Assimp would stop at the point of 255.0
    } else {
      throw BadInput(shown(value) + " is not an integer, as the header says that it is");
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
  if (vertices->count_of(Use::coordinate) != 3) throw BadInput("its vertices lack x, y or z");
  check_count(vertices->count, kMaxVertices, "vertices");
  for (const Element& element : elements) {
    if (element.count == 0) continue;
    if (element.name == "tristrips") throw BadInput("has triangle strips; save it with faces");
    if ((element.name == "vertex" || element.name == "face") &&
        std::ranges::count(elements, element.name, &Element::name) > 1)
      throw BadInput("has more than one element " + shown(element.name));
    if (element.name != "face") continue;
    check_count(element.count, kMaxTriangles, "triangles");
    if (element.count_of(Use::corners) != 1) throw BadInput("its faces need one list of `vertex_indices`");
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
    const auto start = std::ssize(data);
    for (std::uint64_t record = 1; record <= element.count; ++record) {
      try {
        body.copy_record(element, data);
      } catch (const BadInput& error) {
        throw BadInput(
            fmt::format("{} {} of {}: {}", shown(element.name), record, element.count, error.what()));
      }
    }
    if (element.declarations.empty()) continue;
    const std::string lines =
        fmt::format("element {} {}\n{}", element.name, element.count, element.declarations);
    // Assimp needs the vertices first.
    declarations.insert(element.name == "vertex" ? 0 : declarations.size(), lines);
    if (element.name == "vertex") std::rotate(data.begin(), data.begin() + start, data.end());
  }
  body.check_end();
  check_count(body.triangles(), kMaxTriangles, "triangles");
  return data.insert(0, fmt::format("ply\nformat {} 1.0\n{}end_header\n", header.format, declarations));
}

}  // namespace mote::app
