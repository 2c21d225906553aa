// An FGA file is a list of numbers with commas between them: how many points there are along each axis, the
// two corners of their box, and then a vector for each point, with x changing fastest.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/assets/readers.h"
#include "app/assets/words.h"
#include "layout/text.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr std::string_view kSeparators = ", \t\r\n";

using Triple = std::array<float, 3>;

// Nothing if the text ends first.
std::optional<Triple> take_triple(std::string_view& text, double limit) {
  Triple triple{};
  for (float& part : triple) {
    const std::string_view word = take_word(text, kSeparators);
    const std::optional<double> number = number_in(word);
    if (!number && text.empty()) return {};
    if (!number && word.find(';') != std::string_view::npos)
      throw BadInput("has semicolons; commas go between its numbers, and decimals follow a point");
    if (!number || !std::isfinite(*number)) throw BadInput(shown(word) + " is not a finite number");
    if (std::abs(*number) > limit)
      throw BadInput(fmt::format("{} is past the limit of ±{:g}", shown(word), limit));
    part = static_cast<float>(*number);
  }
  return triple;
}

sim::Vec3 vec3(const Triple& triple) { return {triple[0], triple[1], triple[2]}; }

sim::Lattice take_lattice(std::string_view& text, const std::string& hint) {
  std::array<Triple, 3> header{};
  for (Triple& triple : header) {
    const std::optional<Triple> taken = take_triple(text, kMaxCoordinate);
    if (!taken) throw BadInput("is cut off in its header, which has nine numbers");
    triple = *taken;
  }
  auto& [points, low, high] = header;
  const sim::Vec3 sides = vec3(high) - vec3(low);
  const float longest = sim::greater(sides.x, sim::greater(sides.y, sides.z));
  std::uint64_t count = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (points[axis] < 1 || points[axis] != std::floor(points[axis])) {
      throw BadInput("its first three numbers count points, and must be whole and at least 1" + hint);
    }
    check_count(count *= static_cast<std::uint64_t>(points[axis]), kMaxFieldPoints, "vectors");
    if (points[axis] == 1 && low[axis] == high[axis]) {
      const float depth = longest > 0 ? longest : 1;
      low[axis] -= depth / 2;
      high[axis] += depth / 2;
    }
    if (high[axis] - low[axis] < 1e-18F)
      throw BadInput(fmt::format("its box has no size along {}{}", "xyz"[axis], hint));
  }
  return {vec3(low), vec3(high), static_cast<int>(points[0]), static_cast<int>(points[1]),
          static_cast<int>(points[2])};
}

// Blending needs two points along each axis, so a single one is repeated.
sim::Grid<sim::Vec3> widened(const sim::Lattice& read, const std::vector<sim::Vec3>& values) {
  sim::Grid<sim::Vec3> grid{
      {read.low, read.high, std::max(read.columns, 2), std::max(read.rows, 2), std::max(read.layers, 2)}, {}};
  for (int z = 0; z < grid.lattice.layers; ++z) {
    for (int y = 0; y < grid.lattice.rows; ++y) {
      const int row = (z % read.layers * read.rows + y % read.rows) * read.columns;
      for (int x = 0; x < grid.lattice.columns; ++x) grid.values.push_back(values[row + x % read.columns]);
    }
  }
  return grid;
}

}  // namespace

sim::Grid<sim::Vec3> read_field(const Asset& asset) {
  if (extension_of(asset.path) != "fga") throw BadInput("a vector field's name must end in .fga");
  std::string_view text = without_mark(asset.bytes);
  // A decimal comma splits a number in two, so it shows only as a bad header or as numbers left over.
  const std::string hint =
      layout::contains(text, ".") ? "" : "; if it has decimal commas, write points instead: 0.5 for 0,5";
  const sim::Lattice lattice = take_lattice(text, hint);
  const auto count = static_cast<std::size_t>(lattice.columns) * lattice.rows * lattice.layers;
  std::vector<sim::Vec3> values;
  while (values.size() < count) {
    const std::optional<Triple> vector = take_triple(text, kMaxFieldValue);
    if (!vector) throw BadInput(fmt::format("is cut off: it has {} of its {} vectors", values.size(), count));
    values.push_back(vec3(*vector));
  }
  if (!take_word(text, kSeparators).empty()) {
    throw BadInput(
        fmt::format("has more than the {} vectors that its first three numbers call for{}", count, hint));
  }
  return widened(lattice, values);
}

}  // namespace mote::app
