#include "sim/cuda_check.h"
#include "tests/app/shifted_functor.h"

namespace mote::test {
namespace {

__global__ void echo_kernel(Shifted functor) { sim::write_echo(functor, functor.echo); }

}  // namespace

void launch_on_gpu(sim::Backend& backend, const Shifted& functor) {
  echo_kernel<<<1, 1, 0, backend.stream()>>>(functor);
  sim::status_of(cudaGetLastError()).require("launch the shifted functor");
}

}  // namespace mote::test
