// The CPU back end: the same functors, compiled by the host compiler and run by Thrust on OpenMP.
#include <fmt/format.h>
#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "sim/backend.h"
#include "sim/count_alive.h"
#include "sim/cpu_batch.h"
#include "sim/cpu_threads.h"
#include "sim/drawing/depth_sort.h"
#include "sim/error.h"
#include "sim/host_memory.h"
#include "sim/points/images.h"
#include "sim/stopwatch.h"

namespace mote::sim {
namespace {

MOTE_CLONES void step_block(const Step& step, std::uint32_t first) {
  for_each_batch(step, first, [](const Batch& batch) { batch.store(); });
}

class WallTimer final : public Timer {
 public:
  void start() override { stopwatch_ = {}; }
  void stop() override { ms_ = stopwatch_.ms(); }
  bool finished() override { return true; }
  double wait_ms() override { return ms_; }

 private:
  Stopwatch stopwatch_;
  double ms_ = 0;
};

class CpuBackend final : public Backend {
 public:
  [[nodiscard]] bool is_cuda() const override { return false; }
  [[nodiscard]] std::string device_name() const override {
    return fmt::format("CPU, {} OpenMP threads", omp_get_max_threads());
  }
  [[nodiscard]] CUstream_st* stream() const override { return nullptr; }
  [[nodiscard]] std::size_t free_bytes() const override { return free_host_bytes(); }

  Buffer allocate(std::size_t bytes) override {
    constexpr std::size_t kCacheLine = 64;
    Buffer buffer(std::aligned_alloc(kCacheLine, (bytes / kCacheLine + 1) * kCacheLine), std::free);
    if (!buffer)
      throw Unavailable(
          fmt::format("could not allocate {} of memory", format_bytes(static_cast<double>(bytes))));
    return buffer;
  }
  Buffer allocate_shared(std::size_t bytes) override { return allocate(bytes); }
  void download(void* host, const void* source, std::size_t bytes) override {
    std::memcpy(host, source, bytes);
  }

  void upload(void* target, const void* host, std::size_t bytes) override {
    std::memcpy(target, host, bytes);
  }

  void copy(void* target, const void* source, std::size_t bytes) override {
    std::memcpy(target, source, bytes);
  }

  void launch(const Step& step) override {
    if (step.echo != nullptr) write_echo(step, step.echo);
    for_each_block(
        std::span(&step, 1), std::identity{}, threads_for(work_of(step)),
        [](const Step& launch, std::uint32_t /*thread*/, std::uint32_t first) { step_block(launch, first); });
  }

  std::unique_ptr<PointImage> make_point_image(std::uint32_t pixels) override {
    return make_cpu_point_image(pixels);
  }

  std::unique_ptr<DepthSorter> make_depth_sorter() override { return make_cpu_depth_sorter(*this); }

  std::uint64_t count_alive(const float4* velocities, std::uint32_t slots) override {
    return slots < kWorthThreads ? count_alive_with(thrust::seq, velocities, slots)
                                 : count_alive_with(thrust::omp::par, velocities, slots);
  }

  std::unique_ptr<Timer> make_timer() override { return std::make_unique<WallTimer>(); }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace mote::sim
