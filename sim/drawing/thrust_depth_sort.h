// The depth sort, for any of Thrust's execution policies.
#pragma once

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include <cstring>

#include "sim/drawing/depth_sort.h"

namespace mote::sim {

struct DepthKey {
  Lens lens;
  const float4* page;
  std::uint32_t first;  // the segment's first position
  std::uint32_t* keys;
  std::uint32_t* order;

  MOTE_HD void operator()(std::uint32_t index) const {
    const float4 place = page[first + index];
    // The bits of a float that is not negative grow with it.
    const float depth = greater(lens.from_eye({place.x, place.y, place.z}).z, 0);
    std::uint32_t bits = 0;
    std::memcpy(&bits, &depth, sizeof bits);
    keys[index] = ~bits;
    order[index] = first + index;
  }
};

// `keys` is scratch memory, as long as `order`.
template <class Policy>
void sort_by_depth(const Policy& policy, const float4* page, std::span<const Segment> segments,
                   const Lens& lens, std::uint32_t* keys, std::uint32_t* order) {
  std::uint32_t count = 0;
  for (const Segment& segment : segments) {
    thrust::for_each_n(policy, thrust::counting_iterator<std::uint32_t>(0), segment.slots,
                       DepthKey{lens, page, segment.positions, keys + count, order + count});
    count += segment.slots;
  }
  thrust::stable_sort_by_key(policy, keys, keys + count, order);
}

}  // namespace mote::sim
