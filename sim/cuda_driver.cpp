#include "sim/cuda_driver.h"

#include <fmt/format.h>

#include <exception>

#include "sim/error.h"

namespace mote::sim {

std::string CudaStatus::describe() const { return fmt::format("CUDA error {}: {}", code, text); }

void CudaStatus::require(const char* action) const {
  if (ok()) return;
  throw DeviceFault(
      fmt::format("could not {} ({}). Try `mote doctor`, or --backend cpu", action, describe()));
}

void CudaStatus::report(const char* action) const {
  if (!ok() && std::uncaught_exceptions() == 0) tell(fmt::format("could not {} ({})", action, describe()));
}

#if !MOTE_HAS_CUDA
std::unique_ptr<CudaDriver> make_cuda_driver() { return nullptr; }
#endif

}  // namespace mote::sim
