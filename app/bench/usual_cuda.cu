#include <thrust/system/cuda/execution_policy.h>

#include "app/bench/usual_thrust.h"

namespace mote::app {

std::unique_ptr<UsualFountain> make_usual_on_cuda(sim::Backend& backend, const Fountain& fountain) {
  return make_usual(thrust::cuda::par_nosync.on(backend.stream()), backend, fountain);
}

}  // namespace mote::app
