#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include "app/assets/asset.h"
#include "app/assets/tidy.h"
#include "app/assets/words.h"
#include "sim/error.h"

namespace mote::app {
namespace {

// Keeps vertices, normals and faces. Without the rest, Assimp opens no other file.
class ObjTidier {
 public:
  void add(std::string_view line) {
    const std::string_view kind = take_word(line);
    if (kind == "v") add_vertex(line);
    if (kind == "vn") add_normal(line);
    if (kind == "f") add_face(line);
    has_curves_ = has_curves_ || kind == "l" || kind == "curv" || kind == "surf";
  }

  // The format has no count and no end mark, so the only sign of a cut is that work was left undone.
  [[nodiscard]] bool ends_with_unused_vertices() const {
    return std::find(used_.begin() + last_run_, used_.end(), false) != used_.end();
  }

  std::string finish() {
    if (used_.empty()) throw BadInput("has no vertices");
    if (triangles_ == 0 && has_curves_) throw BadInput("has lines or curves, but no faces");
    if (highest_vertex_ > used_.size() || highest_normal_ > normal_count_) {
      throw BadInput("a face uses a vertex or normal that the file does not have");
    }
    std::string text = "# Assimp refuses a file that is very short.\n";
    std::string_view positions = positions_;
    // Assimp needs colours on all vertices or none.
    for (std::size_t vertex = 0; vertex < used_.size(); ++vertex) {
      text += take_line(positions);
      if (!colors_.empty()) {
        const Color color = vertex < colors_.size() ? colors_[vertex] : kNoColor;
        for (const float part : color) {
          fmt::format_to(std::back_inserter(text), " {}", color == kNoColor ? 1 : part / full_color_);
        }
      }
      text += '\n';
    }
    if (triangles_ > 0 || normal_count_ == used_.size()) text += normals_;
    return text += faces_;
  }

 private:
  using Color = std::array<float, 3>;
  static constexpr Color kNoColor{-1, -1, -1};

  // Copies three numbers.
  static void copy_vector(std::string_view kind, std::string_view& line, std::string& to) {
    to += kind;
    for (int axis = 0; axis < 3; ++axis) {
      const double number = take_number(line);
      fmt::format_to(std::back_inserter(to), " {}", static_cast<float>(number));
    }
    to += '\n';
  }

  static double take_number(std::string_view& line) {
    const std::string_view word = take_word(line);
    if (word.empty()) throw BadInput("too few numbers; is the file cut off?");
    return required_number(word);
  }

  void add_vertex(std::string_view line) {
    if (std::exchange(after_face_, false)) last_run_ = static_cast<std::ptrdiff_t>(used_.size());
    copy_vector("v", line, positions_);
    std::string_view rest = line;
    take_word(rest);  // one more number is a weight, which only curves use
    if (!take_word(rest).empty()) {
      colors_.resize(used_.size(), kNoColor);
      for (float& part : colors_.emplace_back()) {
        part = static_cast<float>(take_number(line));
        if (part >= 2) full_color_ = 255;  // as scanners write them
      }
    }
    used_.push_back(false);
    check_count(used_.size(), kMaxVertices, "vertices");
  }

  void add_normal(std::string_view line) {
    copy_vector("vn", line, normals_);
    ++normal_count_;
  }

  // From 1. A negative one counts back from the last so far.
  static std::size_t index_in(std::string_view word, std::size_t so_far) {
    const double number = number_in(word).value_or(0);
    const double index = number < 0 ? static_cast<double>(so_far) + 1 + number : number;
    if (index < 1 || index > 1e15 || index != std::floor(index)) {
      throw BadInput(shown(word) + " is not the number of a vertex or normal");
    }
    return static_cast<std::size_t>(index);
  }

  void add_face(std::string_view line) {
    int corners = 0;
    faces_ += 'f';
    for (std::string_view word; !(word = take_word(line)).empty(); ++corners) {
      const std::size_t vertex = index_in(word.substr(0, word.find('/')), used_.size());
      highest_vertex_ = std::max(highest_vertex_, vertex);
      if (vertex <= used_.size()) used_[vertex - 1] = true;
      fmt::format_to(std::back_inserter(faces_), " {}", vertex);
      if (std::ranges::count(word, '/') < 2 || word.ends_with('/')) continue;
      const std::size_t normal = index_in(word.substr(word.rfind('/') + 1), normal_count_);
      highest_normal_ = std::max(highest_normal_, normal);
      fmt::format_to(std::back_inserter(faces_), "//{}", normal);
    }
    if (corners < 3) throw BadInput("a face has fewer than three corners; is the file cut off?");
    faces_ += '\n';
    after_face_ = true;
    triangles_ += corners - 2;
    check_count(triangles_, kMaxTriangles, "triangles");
  }

  std::string positions_;
  std::string normals_;
  std::string faces_;
  std::vector<Color> colors_;
  float full_color_ = 1;
  std::vector<bool> used_;       // for each vertex, whether a face has it
  std::ptrdiff_t last_run_ = 0;  // the first vertex of the last object
  bool after_face_ = false;
  bool has_curves_ = false;
  std::size_t normal_count_ = 0;
  std::size_t highest_vertex_ = 0;
  std::size_t highest_normal_ = 0;
  std::uint64_t triangles_ = 0;
};

}  // namespace

std::string tidy_obj(std::string_view bytes) {
  std::string_view text = without_mark(bytes);
  if (text.find('\0') != std::string_view::npos) throw BadInput("is not text, as an OBJ file is");
  ObjTidier tidier;
  std::string joined;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    joined += line.substr(0, line.find('#'));
    if (joined.ends_with('\\') && !text.empty()) {
      joined.back() = ' ';
      continue;
    }
    try {
      tidier.add(joined);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("line {}: {}", number, error.what()));
    }
    joined.clear();
  }
  if (!bytes.ends_with('\n') && !bytes.ends_with('\r') && tidier.ends_with_unused_vertices()) {
    throw BadInput(
        "seems cut off: it stops within a line, with vertices that no face uses. If it is whole, "
        "end it with a line break");
  }
  return tidier.finish();
}

}  // namespace mote::app
