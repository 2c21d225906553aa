// Where functors run: a CUDA device, or the CPU's cores through OpenMP.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "sim/portable.h"

struct CUstream_st;  // NOLINT(readability-identifier-naming): what cudaStream_t points to

namespace mote::sim {

class DepthSorter;
struct Step;
struct PointPass;

// Memory from a back end. It is aligned for float4 and not initialised.
using Buffer = std::unique_ptr<void, void (*)(void*)>;

// Times the work that is given to a back end between start() and stop().
class Timer {
 public:
  virtual ~Timer() = default;
  virtual void start() = 0;
  virtual void stop() = 0;
  [[nodiscard]] virtual bool finished() = 0;  // never waits
  [[nodiscard]] virtual double wait_ms() = 0;
};

// The integer image that points add their light to.
class PointImage {
 public:
  virtual ~PointImage() = default;
  // Steps each pass's particles and adds their light, with one trip through memory.
  virtual void add(std::span<const PointPass> passes) = 0;
  // Writes each pixel's sums, times `unit`, to the back end's memory, and starts again from black.
  // `light` must hold what the last call left there, because pixels that stay black are not written again.
  virtual void resolve(float4* light, float unit) = 0;
};

// Work is queued in order and may run later; whatever returns data waits for it.
class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual bool is_cuda() const = 0;
  [[nodiscard]] const char* name() const { return is_cuda() ? "cuda" : "cpu"; }
  [[nodiscard]] virtual std::string device_name() const = 0;
  [[nodiscard]] virtual CUstream_st* stream() const = 0;  // null on the CPU

  [[nodiscard]] virtual std::size_t free_bytes() const = 0;
  [[nodiscard]] virtual Buffer allocate(std::size_t bytes) = 0;
  // Host memory that functors can write to.
  [[nodiscard]] virtual Buffer allocate_shared(std::size_t bytes) = 0;
  virtual void download(void* host, const void* source, std::size_t bytes) = 0;
  virtual void upload(void* target, const void* host, std::size_t bytes) = 0;
  virtual void copy(void* target, const void* source, std::size_t bytes) = 0;

  // Where functors find a copy of `bytes` that never change. It lasts as long as `owner` does, and asking
  // again costs nothing, so an edit to a scene does not send its meshes again.
  [[nodiscard]] const void* mirror(std::span<const std::byte> bytes,
                                   const std::shared_ptr<const void>& owner);
  // Frees the copies whose owners are gone.
  void free_stale_mirrors();

  virtual void launch(const Step& step) = 0;
  [[nodiscard]] virtual std::unique_ptr<PointImage> make_point_image(std::uint32_t pixels) = 0;
  [[nodiscard]] virtual std::unique_ptr<DepthSorter> make_depth_sorter() = 0;
  [[nodiscard]] virtual std::uint64_t count_alive(const float4* velocities, std::uint32_t slots) = 0;
  [[nodiscard]] virtual std::unique_ptr<Timer> make_timer() = 0;

 private:
  struct Mirror {
    std::weak_ptr<const void> owner;
    Buffer copy;
  };
  std::map<const void*, Mirror> mirrors_;
};

std::unique_ptr<Backend> make_cpu_backend();

#if MOTE_HAS_CUDA
// Works on the current device, in the caller's stream, which must outlive it.
std::unique_ptr<Backend> make_cuda_backend(CUstream_st* stream);
#endif

}  // namespace mote::sim
