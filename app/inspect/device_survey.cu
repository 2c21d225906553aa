#include "app/inspect/functor_types.h"
#include "sim/cuda_check.h"

namespace mote::app {
namespace {

__device__ FunctorTypes specimens;

__global__ void survey_kernel(FunctorTypes::Records* records) { *records = layout::survey(specimens); }

}  // namespace

std::vector<std::uint64_t> survey_on_device(sim::Backend& backend) {
  FunctorTypes::Records records{};
  const sim::Buffer memory = backend.allocate(sizeof records);
  survey_kernel<<<1, 1, 0, backend.stream()>>>(static_cast<FunctorTypes::Records*>(memory.get()));
  sim::status_of(cudaGetLastError()).require("launch the layout survey");
  backend.download(&records, memory.get(), sizeof records);
  return layout::words_of(records);
}

}  // namespace mote::app
