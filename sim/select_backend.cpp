#include "sim/select_backend.h"

#include <fmt/format.h>

#include "sim/error.h"

namespace mote::sim {
namespace {

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

std::string why_unusable(CudaDriver& driver, int ordinal, Gpu& gpu) {
  if (const CudaStatus status = driver.identify(ordinal, gpu); !status.ok()) {
    return fmt::format("GPU {} does not answer ({})", ordinal, status.describe());
  }
  if (const int oldest = driver.oldest_capability(); gpu.capability < oldest) {
    return fmt::format("{} has compute capability {}.{}, and this build needs {}.{} or later", gpu.name,
                       gpu.capability / 10, gpu.capability % 10, oldest / 10, oldest % 10);
  }
  if (const CudaStatus status = driver.launch_trial(gpu); !status.ok()) {
    return fmt::format("{} could not run a trial kernel ({})", gpu.name, status.describe());
  }
  return {};
}

SelectedBackend try_cuda(CudaDriver* driver, int preferred_gpu) {
  if (driver == nullptr) return {nullptr, "this build has no CUDA"};
  // A missing driver and an old one give the same error, so tell them apart by version.
  const int version = driver->driver_version();
  if (version == 0) return {nullptr, "no NVIDIA driver is installed"};
  if (version / 1000 < driver->runtime_version() / 1000) {
    return {nullptr,
            fmt::format("the NVIDIA driver supports CUDA {}, and this build needs {}; update the driver",
                        version_text(version), version_text(driver->runtime_version()))};
  }
  int count = 0;
  if (const CudaStatus status = driver->count_devices(count); !status.ok() || count == 0) {
    return {nullptr, fmt::format("the NVIDIA driver offers no GPU ({})", status.describe())};
  }
  std::string reasons;
  for (int tried = 0; tried < count; ++tried) {
    Gpu gpu;
    const std::string reason = why_unusable(*driver, (preferred_gpu + tried) % count, gpu);
    if (reason.empty()) return {driver->open(gpu), {}};
    reasons += (reasons.empty() ? "" : "; ") + reason;
  }
  return {nullptr, reasons};
}

}  // namespace

SelectedBackend select_backend(BackendChoice choice, CudaDriver* driver, int preferred_gpu) {
  if (choice == BackendChoice::cpu) return {make_cpu_backend(), "--backend cpu was given"};
  SelectedBackend selected = try_cuda(driver, preferred_gpu);
  if (selected.backend) return selected;
  if (choice == BackendChoice::cuda) throw Unavailable("--backend cuda cannot run: " + selected.why_not_cuda);
  selected.backend = make_cpu_backend();
  return selected;
}

}  // namespace mote::sim
