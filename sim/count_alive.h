// Counting live particles, for either back end. The policy's type keeps the two instances apart.
#pragma once

#include <thrust/count.h>

#include <cstdint>

#include "sim/portable.h"

namespace mote::sim {

struct HasLifetime {
  MOTE_HD bool operator()(const float4& velocity_lifetime) const { return velocity_lifetime.w > 0; }
};

template <class Policy>
std::uint64_t count_alive_with(const Policy& policy, const float4* velocities, std::uint32_t slots) {
  return static_cast<std::uint64_t>(thrust::count_if(policy, velocities, velocities + slots, HasLifetime{}));
}

}  // namespace mote::sim
