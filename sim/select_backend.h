// Chooses the back end by trying CUDA, and keeps the reason when it cannot be used.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "sim/cuda_driver.h"

namespace mote::sim {

enum class BackendChoice : std::uint8_t { automatic, cuda, cpu };

struct SelectedBackend {
  std::unique_ptr<Backend> backend;
  std::string why_not_cuda;  // empty when CUDA runs
};

// `driver` is null in a build without CUDA. `preferred_gpu` is tried first. Throws Unavailable if CUDA was
// asked for by name and cannot run.
SelectedBackend select_backend(BackendChoice choice, CudaDriver* driver, int preferred_gpu = 0);

}  // namespace mote::sim
