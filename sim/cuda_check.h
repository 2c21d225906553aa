// Turns the CUDA runtime's results into ours.
#pragma once

#include <cuda_runtime_api.h>

#include "sim/cuda_driver.h"

namespace mote::sim {

inline CudaStatus status_of(cudaError_t error) {
  if (error == cudaSuccess) return {};
  // CUB adopts whatever is in the last-error slot, so a failure that we tolerate would otherwise be
  // thrown by the next healthy Thrust call.
  (void)cudaGetLastError();
  return {error, cudaGetErrorString(error)};
}

}  // namespace mote::sim
