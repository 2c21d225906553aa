#include <thrust/system/cuda/execution_policy.h>

#include "app/bench/usual_pile_thrust.h"

namespace mote::app {

std::unique_ptr<UsualPile> make_usual_pile_on_cuda(sim::Backend& backend, const Pile& pile,
                                                   const float4* positions, float seconds) {
  const auto policy_with = [&backend](SortMemory& memory) {
    return thrust::cuda::par_nosync(memory).on(backend.stream());
  };
  return std::make_unique<ThrustPile<decltype(policy_with)>>(policy_with, backend, pile, positions, seconds);
}

}  // namespace mote::app
