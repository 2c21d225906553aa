// The CUDA calls that decide whether CUDA can be used. They sit behind an interface with no CUDA header,
// so that tests can make each one fail on a machine that has no GPU.
#pragma once

#include <memory>
#include <string>

#include "sim/backend.h"

namespace mote::sim {

struct CudaStatus {
  int code = 0;  // a cudaError_t
  std::string text;

  [[nodiscard]] bool ok() const { return code == 0; }
  // "CUDA error 304: OS call failed..."
  [[nodiscard]] std::string describe() const;
  // Throws a DeviceFault that names `action`, unless ok.
  void require(const char* action) const;
  // For destructors. Silent while an exception is on its way, so that the first error is the one shown.
  void report(const char* action) const;
};

struct Gpu {
  int ordinal = 0;
  std::string name;
  int capability = 0;  // 90 for sm_90
};

class CudaDriver {
 public:
  virtual ~CudaDriver() = default;
  virtual int driver_version() = 0;  // 13000 for 13.0, and 0 with no driver
  virtual int runtime_version() = 0;
  virtual int oldest_capability() = 0;  // that this build has code for
  virtual CudaStatus count_devices(int& count) = 0;
  virtual CudaStatus identify(int ordinal, Gpu& gpu) = 0;
  virtual CudaStatus launch_trial(const Gpu& gpu) = 0;
  virtual std::unique_ptr<Backend> open(const Gpu& gpu) = 0;
};

// Null in a build without CUDA.
std::unique_ptr<CudaDriver> make_cuda_driver();

}  // namespace mote::sim
