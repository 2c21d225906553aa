// Finds which points are near each other, anywhere in space. It knows nothing of what they are.
#pragma once

#include "sim/contacts/cell_grid.h"
#include "sim/contacts/launcher.h"

namespace mote::sim {

class NeighbourSearch {
 public:
  static constexpr std::size_t kMostBytesPerPoint = sizeof(float4) + (1 + 2 * 4) * sizeof(std::uint32_t);

  // For up to `capacity` points. `launcher` must outlive it.
  NeighbourSearch(Launcher& launcher, std::uint32_t capacity);

  // A grid in which `count` points find all others whose centres are within `range`. The box from `low` to
  // `high` says where they are expected, which affects only the speed.
  static CellGrid grid_for(float range, std::uint32_t count, Vec3 low, Vec3 high);

  // Neither allocates nor waits. The result holds until the next call.
  Neighbours sort(const CellGrid& grid, const float4* points, std::uint32_t count);

 private:
  Launcher& launcher_;
  Array<std::uint32_t> counts_;  // all zero between sorts
  Array<std::uint32_t> starts_;
  Array<float4> sorted_;
  Array<std::uint32_t> origins_;
};

}  // namespace mote::sim
