// The functors of the neighbour search: a counting sort of points by cell, and the walk round one point.
//
// A point is a float4 whose w is its radius. One whose radius is below zero is absent, and nobody's
// neighbour.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "sim/vec3.h"

namespace mote::sim {

MOTE_HD Vec3 centre_of(float4 point) { return {point.x, point.y, point.z}; }
MOTE_HD float4 point_at(Vec3 centre, float radius) { return {centre.x, centre.y, centre.z, radius}; }

// Returns what was there before.
MOTE_HD std::uint32_t add_atomically(std::uint32_t& counter, std::uint32_t amount) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&counter, amount);
#else
  return std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
#endif
}

// Endless space, folded into a table of bins. The fold is linear, so cells that are neighbours along x have
// neighbouring bins, and a point's 27 cells are nine runs of the sorted array.
struct CellGrid {
  // Absent points are sorted into these, after the others. One bin would be a hot spot for the atomics.
  static constexpr std::uint32_t kSpareBins = 1024;

  float per_cell = 1;
  std::uint32_t stride_y = 0;  // the strides give any 3 x 3 x 3 cells 27 different bins
  std::uint32_t stride_z = 0;
  std::uint32_t bins = 0;  // a power of two

  [[nodiscard]] MOTE_HD std::uint32_t bin_at(Vec3 place) const {
    const auto cell = [this](float metres) {
      return static_cast<std::uint32_t>(static_cast<int>(floorf(clamped(metres * per_cell, -1e9F, 1e9F))));
    };
    return (cell(place.x) + cell(place.y) * stride_y + cell(place.z) * stride_z) & (bins - 1);
  }

  [[nodiscard]] MOTE_HD std::uint32_t bin_of(float4 point, std::uint32_t index) const {
    return point.w < 0 ? bins + index % kSpareBins : bin_at(centre_of(point));
  }
};

struct CountPoints {
  CellGrid grid;
  const float4* points;
  std::uint32_t* counts;

  MOTE_HD void operator()(std::uint32_t index) const {
    add_atomically(counts[grid.bin_of(points[index], index)], 1);
  }
};

// Counts back down, which leaves the counts at zero for the next sort.
struct PlacePoints {
  CellGrid grid;
  const float4* points;
  std::uint32_t* counts;
  const std::uint32_t* starts;
  float4* sorted;
  std::uint32_t* origins;

  MOTE_HD void operator()(std::uint32_t index) const {
    const float4 point = points[index];
    const std::uint32_t bin = grid.bin_of(point, index);
    const std::uint32_t place = starts[bin] + add_atomically(counts[bin], ~0U) - 1;
    sorted[place] = point;
    origins[place] = index;
  }
};

// The stretches of the sorted array that hold the cells round a point. The last is empty unless one of the
// nine goes round the end of the table.
struct Runs {
  static constexpr int kCount = 10;

  std::array<std::uint32_t, kCount> begin{};
  std::array<std::uint32_t, kCount> end{};

  [[nodiscard]] MOTE_HD std::uint32_t candidates() const {
    std::uint32_t total = 0;
    MOTE_UNROLL
    for (int run = 0; run < kCount; ++run) total += end[run] - begin[run];
    return total;
  }
};

// A finished sort. The order within a bin depends on the timing of threads, so a result that must replay
// exactly has to be made of operations that commute, such as sums of integers.
struct Neighbours {
  CellGrid grid;
  const std::uint32_t* starts;   // of each bin
  const float4* points;          // in the order of their bins
  const std::uint32_t* origins;  // the index that each had before

  [[nodiscard]] MOTE_HD Runs runs_around(Vec3 place) const {
    const std::uint32_t corner = grid.bin_at(place) - 1 - grid.stride_y - grid.stride_z;
    Runs runs;
    MOTE_UNROLL
    for (int row = 0; row < 9; ++row) {
      const std::uint32_t first =
          (corner + row % 3 * grid.stride_y + row / 3 * grid.stride_z) & (grid.bins - 1);
      const bool wraps = first + 3 > grid.bins;
      runs.begin[row] = starts[first];
      runs.end[row] = starts[wraps ? grid.bins : first + 3];
      if (wraps) runs.end[9] = starts[first + 3 - grid.bins];
    }
    return runs;
  }

  // Calls visit(index) for each other point of `runs` whose surface is within `reach` of the centre of
  // `self`.
  template <class Visit>
  MOTE_HD void for_each_near(std::uint32_t self, const Runs& runs, float reach, Visit visit) const {
    // Few candidates are near. Listing them first lets a warp visit its neighbours together, and spares the
    // CPU a branch that it could not predict.
    constexpr std::uint32_t kListed = 24;
    const Vec3 centre = centre_of(points[self]);
    std::array<std::uint32_t, kListed + 1> list;
    std::uint32_t found = 0;
    std::uint32_t visited = 0;
    do {
      found = 0;
      MOTE_UNROLL
      for (int run = 0; run < Runs::kCount; ++run) {
        MOTE_NO_UNROLL
        for (std::uint32_t index = runs.begin[run]; index < runs.end[run]; ++index) {
          const float4 other = points[index];
          const Vec3 apart = centre - centre_of(other);
          const bool near = (dot(apart, apart) < (reach + other.w) * (reach + other.w)) & (index != self);
          note(list[found - visited < kListed ? found - visited : kListed], index, near);
          found += near ? 1 : 0;
        }
      }
      MOTE_NO_UNROLL
      for (std::uint32_t item = 0; item < kListed && visited < found; ++item, ++visited) visit(list[item]);
    } while (visited < found);
  }

 private:
  // The CPU writes in any case, and the next candidate writes over it.
  MOTE_HD static void note(std::uint32_t& item, std::uint32_t index, [[maybe_unused]] bool wanted) {
#ifdef __CUDA_ARCH__
    if (!wanted) return;
#endif
    item = index;
  }
};

}  // namespace mote::sim
