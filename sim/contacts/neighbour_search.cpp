#include "sim/contacts/neighbour_search.h"

#include <algorithm>
#include <bit>

namespace mote::sim {
namespace {

std::uint32_t most_bins(std::uint32_t points) { return std::bit_ceil(std::max(2 * points, 4096U)); }

std::size_t table_size(std::uint32_t points) { return std::size_t{most_bins(points)} + CellGrid::kSpareBins; }

}  // namespace

NeighbourSearch::NeighbourSearch(Launcher& launcher, std::uint32_t capacity)
    : launcher_(launcher),
      counts_(launcher.backend(), table_size(capacity)),
      starts_(launcher.backend(), table_size(capacity)),
      sorted_(launcher.backend(), capacity),
      origins_(launcher.backend(), capacity) {
  launcher.clear(counts_.get(), table_size(capacity) * sizeof(std::uint32_t));
}

CellGrid NeighbourSearch::grid_for(float range, std::uint32_t count, Vec3 low, Vec3 high) {
  constexpr float kRoomForRounding = 1.001F;
  const float per_cell = 1 / (range * kRoomForRounding);
  const auto cells = [per_cell](float span) { return std::floor(double{greater(span, 0)} * per_cell) + 3; };
  const double x = cells(high.x - low.x);
  const double y = cells(high.y - low.y);
  const double z = cells(high.z - low.z);
  const std::uint32_t bins = most_bins(count);
  const auto whole = [](double number) { return static_cast<std::uint32_t>(number); };
  // A box that fits is laid out row by row, with thin layers, so that neighbours are still in the cache.
  if (x * y * z <= bins) {
    return {per_cell, whole(y < z ? x : x * z), whole(y < z ? x * y : x), std::bit_ceil(whole(x * y * z))};
  }
  // Otherwise the powers of the plastic number spread the rows of any shape evenly over the table.
  return {per_cell, whole(bins * 0.7548776662466927), whole(bins * 0.5698402909980532), bins};
}

Neighbours NeighbourSearch::sort(const CellGrid& grid, const float4* points, std::uint32_t count) {
  launcher_.for_each(count, CountPoints{grid, points, counts_.get()});
  launcher_.scan(counts_.get(), starts_.get(), grid.bins + CellGrid::kSpareBins);
  launcher_.for_each(count,
                     PlacePoints{grid, points, counts_.get(), starts_.get(), sorted_.get(), origins_.get()});
  return {grid, starts_.get(), sorted_.get(), origins_.get()};
}

}  // namespace mote::sim
