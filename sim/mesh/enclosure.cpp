#include "sim/mesh/enclosure.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <queue>
#include <utility>

namespace mote::sim {
namespace {

// The marks on a point. Each of the lowest three bits bars the way to the next point along an axis.
constexpr std::uint8_t barred(int axis) { return 1U << axis; }
constexpr std::uint8_t kReached = 8;

// Where the line along `axis`, through `u` and `v` on the two axes after it, meets the facet.
std::optional<float> crossing(const Facet& facet, int axis, int u, int v) {
  std::array<double, 3> weights{};
  std::array<double, 3> slack{};
  for (int corner = 0; corner < 3; ++corner) {
    const auto offset = [&](int steps, int turn, int origin) {
      return double{along(facet[(corner + steps) % 3], (axis + turn) % 3)} - origin;
    };
    const double au = offset(1, 1, u);
    const double av = offset(1, 2, v);
    const double bu = offset(2, 1, u);
    const double bv = offset(2, 2, v);
    weights[corner] = au * bv - av * bu;
    slack[corner] = kHairline * (std::abs(bu - au) + std::abs(bv - av));
  }
  const double whole = weights[0] + weights[1] + weights[2];
  if (whole == 0) return {};  // seen edge on
  double sum = 0;
  double place = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const double weight = whole > 0 ? weights[corner] : -weights[corner];
    if (weight < -slack[corner]) return {};
    sum += std::max(weight, 0.0);
    place += std::max(weight, 0.0) * along(facet[corner], axis);
  }
  return static_cast<float>(place / sum);
}

void bar_ways_through(const Facet& facet, int axis, const Extent& extent, std::vector<std::uint8_t>& marks) {
  const int u_axis = (axis + 1) % 3;
  const int v_axis = (axis + 2) % 3;
  const Span rows = span_of(facet, v_axis).widened(kHairline);
  for (int v = rows.first(); v <= rows.last(); ++v) {
    const Span row = span_near(facet, u_axis, v_axis, v, 2 * kHairline).widened(kHairline);
    for (int u = row.first(); u <= row.last(); ++u) {
      const std::optional<float> place = crossing(facet, axis, u, v);
      if (!place) continue;
      // A point on the facet is barred from both sides, or a walk could pass through it.
      for (const float side : {-kHairline, kHairline}) {
        const std::size_t point = u * extent.stride(u_axis) + v * extent.stride(v_axis) +
                                  static_cast<std::size_t>(*place + side) * extent.stride(axis);
        std::atomic_ref(marks[point]).fetch_or(barred(axis), std::memory_order_relaxed);
      }
    }
  }
}

// Takes a whole run along x at a time. A step off one side of the lattice lands on another, which is outside
// as well.
void flood(const Extent& extent, std::vector<std::uint8_t>& marks) {
  std::queue<std::pair<std::size_t, std::size_t>> runs;
  const auto reach = [&](std::size_t point) {
    std::size_t first = point;
    std::size_t last = point;
    while (first > 0 && (marks[first - 1] & barred(0)) == 0) --first;
    while (last + 1 < marks.size() && (marks[last] & barred(0)) == 0) ++last;
    for (point = first; point <= last; ++point) marks[point] |= kReached;
    runs.emplace(first, last);
  };
  const auto step = [&](int axis, std::size_t from, std::size_t to) {
    if (to >= marks.size()) return;
    if ((marks[to] & kReached) == 0 && (marks[std::min(from, to)] & barred(axis)) == 0) reach(to);
  };
  for (reach(0); !runs.empty(); runs.pop()) {
    const auto [first, last] = runs.front();
    for (const int axis : {1, 2}) {
      const std::size_t stride = extent.stride(axis);
      for (std::size_t point = first; point <= last; ++point) {
        step(axis, point, point + stride);
        step(axis, point, point - stride);
      }
    }
  }
}

}  // namespace

std::vector<std::uint8_t> reached_from_outside(std::span<const Facet> facets, const Extent& extent) {
  std::vector<std::uint8_t> marks(extent.size());
#pragma omp parallel for schedule(dynamic, 64)
  for (const Facet& facet : facets) {
    for (int axis = 0; axis < 3; ++axis) bar_ways_through(facet, axis, extent, marks);
  }
  flood(extent, marks);
  for (std::uint8_t& mark : marks) mark /= kReached;
  return marks;
}

}  // namespace mote::sim
