// The CPU back end: the same functors, compiled by the host compiler and run by Thrust on OpenMP.
#include <fmt/format.h>
#include <omp.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/omp/execution_policy.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "sim/backend.h"
#include "sim/count_alive.h"
#include "sim/error.h"
#include "sim/host_memory.h"
#include "sim/step.h"
#include "sim/stopwatch.h"

namespace mote::sim {
namespace {

constexpr std::uint32_t kBlockSlots = 4096;
// Below this much work, threads cost more than they save: they spin afterwards, on cores that a
// software GL driver needs.
constexpr std::uint64_t kWorthThreads = 200'000;
constexpr std::uint64_t kWorkOfBirth = 50;

// Compiled for each instruction set and chosen at run time. All give the same bits.
#ifdef __x86_64__
#define MOTE_CLONES __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define MOTE_CLONES
#endif

MOTE_CLONES __attribute__((flatten)) void step_block(const Step& shared, std::uint32_t first) {
  const Step step = shared;  // a local cannot alias the particles, so its fields stay in registers
  const Dynamics::Uniform whole_step = step.dynamics.uniform(step.step_seconds);
  if (first == 0) step.report();
  const std::uint32_t last = std::min(first + kBlockSlots, step.slots);
  for (std::uint32_t index = first; index < last; ++index) step.update(index, whole_step);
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

  void launch(const Step& step) override {
    const std::uint64_t work =
        std::uint64_t{step.slots} * step.steps + std::min(step.ring.fresh, step.slots) * kWorkOfBirth;
    const auto threads = static_cast<std::uint32_t>(work < kWorthThreads ? 1 : omp_get_max_threads());
    // Threads take turns along the ring, because old particles cost more than young ones.
    const auto every_nth_block = [&](std::uint32_t thread) {
      for (std::uint32_t first = thread * kBlockSlots; first < step.slots; first += threads * kBlockSlots) {
        step_block(step, first);
      }
    };
    if (threads == 1) {
      every_nth_block(0);
    } else {
      thrust::for_each_n(thrust::omp::par, thrust::counting_iterator<std::uint32_t>(0), threads,
                         every_nth_block);
    }
  }

  std::uint64_t count_alive(const float4* velocities, std::uint32_t slots) override {
    return slots < kWorthThreads ? count_alive_with(thrust::seq, velocities, slots)
                                 : count_alive_with(thrust::omp::par, velocities, slots);
  }

  std::unique_ptr<Timer> make_timer() override { return std::make_unique<WallTimer>(); }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace mote::sim
