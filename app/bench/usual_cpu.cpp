#include <thrust/system/omp/execution_policy.h>

#include "app/bench/usual_thrust.h"

namespace mote::app {

std::unique_ptr<UsualFountain> make_usual_on_cpu(sim::Backend& backend, const Fountain& fountain) {
  return make_usual(thrust::omp::par, backend, fountain);
}

}  // namespace mote::app
