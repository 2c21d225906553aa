// The program's ways into CUDA. Tests put failing stand-ins here.
#pragma once

#include <memory>

#include "render/interop.h"
#include "sim/cuda_driver.h"

namespace mote::app {

// Both are null in a build without CUDA.
struct Platform {
  std::unique_ptr<sim::CudaDriver> cuda = sim::make_cuda_driver();
  std::unique_ptr<render::Interop> interop = render::make_cuda_interop();
};

}  // namespace mote::app
