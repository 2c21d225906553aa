#include <thrust/system/omp/execution_policy.h>

#include "app/bench/usual_pile_thrust.h"

namespace mote::app {

std::unique_ptr<UsualPile> make_usual_pile_on_cpu(sim::Backend& backend, const Pile& pile,
                                                  const float4* positions, float seconds) {
  // The threads of this sort each take memory of their own, so it is left to malloc.
  const auto policy_with = [](SortMemory& /*memory*/) { return thrust::omp::par; };
  return std::make_unique<ThrustPile<decltype(policy_with)>>(policy_with, backend, pile, positions, seconds);
}

}  // namespace mote::app
