// Orders particles from far to near, for alpha blending.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sim/backend.h"
#include "sim/particle.h"
#include "sim/points/lens.h"

namespace mote::sim {

// For each slot: its key, and the second copy of key and index that a radix sort needs.
constexpr std::size_t kSortBytesPerSlot = 3 * sizeof(std::uint32_t);

inline std::size_t slots_in(std::span<const Segment> segments) {
  std::size_t slots = 0;
  for (const Segment& segment : segments) slots += segment.slots;
  return slots;
}

class DepthSorter {
 public:
  virtual ~DepthSorter() = default;
  // Writes to `order`, for each slot of `segments`, where its position is in `page`. The furthest comes
  // first, and particles at one depth keep their order. On a GPU it neither waits nor, while the number of
  // slots stays the same, allocates.
  virtual void sort(const float4* page, std::span<const Segment> segments, const Lens& lens,
                    std::uint32_t* order) = 0;
};

std::unique_ptr<DepthSorter> make_cpu_depth_sorter(Backend& backend);
std::unique_ptr<DepthSorter> make_cuda_depth_sorter(Backend& backend);

}  // namespace mote::sim
