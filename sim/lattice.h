// The points of a regular grid in space, and how values on them are blended.
#pragma once

#include <cstdint>

#include "sim/param.h"

namespace mote::sim {

// The eight points round a place, and how far it is from the first towards the last.
struct Cell {
  std::int32_t first;
  std::int32_t row;    // from one point to the next along y
  std::int32_t layer;  // and along z
  Vec3 share;

  [[nodiscard]] MOTE_HD std::int32_t corner(int x, int y, int z) const {
    return first + x + y * row + z * layer;
  }

  template <class Value>
  [[nodiscard]] MOTE_HD Value blend(const Value* values) const {
    const auto line = [&](int y, int z) {
      return mix(values[corner(0, y, z)], values[corner(1, y, z)], share.x);
    };
    return mix(mix(line(0, 0), line(1, 0), share.y), mix(line(0, 1), line(1, 1), share.y), share.z);
  }
};

// Values are stored with x changing fastest, then y. There are at least two points along each axis.
struct Lattice {
  Vec3 low;   // the first point
  Vec3 high;  // the last
  std::int32_t columns = 2;
  std::int32_t rows = 2;
  std::int32_t layers = 2;

  [[nodiscard]] Lattice placed(float scale, Vec3 offset) const {
    return {mad(low, scale, offset), mad(high, scale, offset), columns, rows, layers};
  }

  [[nodiscard]] MOTE_HD Vec3 cells() const {
    return {static_cast<float>(columns - 1), static_cast<float>(rows - 1), static_cast<float>(layers - 1)};
  }

  [[nodiscard]] float cell_width() const { return (high.x - low.x) / cells().x; }

  // `within` runs from 0 at `low` to 1 at `high`. Beyond those, the nearest cell's edge is given.
  [[nodiscard]] MOTE_HD Cell cell_at(Vec3 within) const {
    const Vec3 at = times(clamped(within, {}, {1, 1, 1}), cells());
    const auto below = [](float place, std::int32_t points) {
      const auto index = static_cast<std::int32_t>(place);
      return index < points - 2 ? index : points - 2;
    };
    const std::int32_t x = below(at.x, columns);
    const std::int32_t y = below(at.y, rows);
    const std::int32_t z = below(at.z, layers);
    return {(z * rows + y) * columns + x, columns, columns * rows,
            at - Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}};
  }

  [[nodiscard]] MOTE_HD Vec3 within(Vec3 point) const {
    const Vec3 size = high - low;
    return times(point - low,
                 {quick_quotient(1, size.x), quick_quotient(1, size.y), quick_quotient(1, size.z)});
  }

  bool operator==(const Lattice&) const = default;
  static constexpr const char* kName = "lattice";
  static constexpr void describe(auto field) {
    field(&Lattice::low, Param{.key = "low"});
    field(&Lattice::high, Param{.key = "high"});
    field(&Lattice::columns, Param{.key = "columns"});
    field(&Lattice::rows, Param{.key = "rows"});
    field(&Lattice::layers, Param{.key = "layers"});
  }
};

template <class Value>
struct Grid {
  Lattice lattice;
  std::vector<Value> values;
};

}  // namespace mote::sim
