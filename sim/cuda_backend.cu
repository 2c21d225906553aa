// The CUDA back end: Thrust on one stream, which never waits unless a result is asked for.
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cuda/execution_policy.h>

#include <algorithm>
#include <utility>

#include "sim/call_thrust.cuh"
#include "sim/count_alive.h"
#include "sim/cuda_check.h"
#include "sim/drawing/depth_sort.h"
#include "sim/error.h"
#include "sim/host_memory.h"
#include "sim/own_list.h"
#include "sim/points/images.h"
#include "sim/scratch.h"
#include "sim/step.h"

namespace mote::sim {
namespace {

using CudaStream = std::unique_ptr<CUstream_st, void (*)(cudaStream_t)>;
using Event = std::unique_ptr<CUevent_st, void (*)(cudaEvent_t)>;

CudaStream make_stream() {
  cudaStream_t stream = nullptr;
  status_of(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking)).require("create a stream");
  return {stream, [](cudaStream_t owned) { status_of(cudaStreamDestroy(owned)).report("destroy a stream"); }};
}

Event make_event() {
  cudaEvent_t event = nullptr;
  status_of(cudaEventCreate(&event)).require("create an event");
  return {event, [](cudaEvent_t owned) { status_of(cudaEventDestroy(owned)).report("destroy an event"); }};
}

Buffer allocate_on_device(std::size_t bytes) {
  void* memory = nullptr;
  const CudaStatus status = status_of(cudaMalloc(&memory, bytes));
  if (status.code == cudaErrorMemoryAllocation) {
    throw Unavailable("could not allocate " + format_bytes(static_cast<double>(bytes)) + " of GPU memory");
  }
  status.require("allocate GPU memory");
  return {memory, [](void* owned) { status_of(cudaFree(owned)).report("free GPU memory"); }};
}

class EventTimer final : public Timer {
 public:
  explicit EventTimer(cudaStream_t stream) : stream_(stream) {}

  void start() override { status_of(cudaEventRecord(start_.get(), stream_)).require("start a timer"); }
  void stop() override { status_of(cudaEventRecord(stop_.get(), stream_)).require("stop a timer"); }

  bool finished() override {
    const cudaError_t result = cudaEventQuery(stop_.get());
    if (result != cudaErrorNotReady) status_of(result).require("run a kernel");
    return result == cudaSuccess;
  }

  double wait_ms() override {
    float ms = 0;
    status_of(cudaEventSynchronize(stop_.get())).require("run a kernel");
    status_of(cudaEventElapsedTime(&ms, start_.get(), stop_.get())).require("read a timer");
    return ms;
  }

 private:
  cudaStream_t stream_;
  Event start_ = make_event();
  Event stop_ = make_event();
};

// Thrust copies its functor inside the kernel. That is free as long as the copy can live in registers, but an
// array that is indexed at run time forces all of it into each thread's local memory. So the arrays of forces
// and colliders stay behind a pointer.
template <Tier kTier>
struct StepFunctor {
  Sweep sweep;
  const Dynamics* dynamics;

  __device__ void operator()(std::uint32_t index) const {
    if (index == 0 && sweep.echo != nullptr) write_echo(*dynamics, write_echo(sweep, sweep.echo));
    if (sweep.prefetch_slots != 0) sweep.prefetch_at(std::size_t{index} + sweep.prefetch_slots);
    const std::uint32_t rank = sweep.rank_at(index);
    sweep.store(index, advanced<kTier>(sweep, *dynamics, index,
                                       rank < sweep.ring.fresh ? Particle{} : sweep.load(index)));
    if (kTier != Tier::plain && rank < sweep.untinted) (void)sweep.refreshed_tint(index);
  }
};

class CudaBackend final : public Backend {
 public:
  CudaBackend(Gpu gpu, CudaStream stream) : gpu_(std::move(gpu)), stream_(std::move(stream)) {}

  [[nodiscard]] bool is_cuda() const override { return true; }
  [[nodiscard]] std::string device_name() const override { return gpu_.name; }
  [[nodiscard]] cudaStream_t stream() const override { return stream_.get(); }

  [[nodiscard]] std::size_t free_bytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    status_of(cudaMemGetInfo(&free, &total)).require("ask for the GPU's free memory");
    return free;
  }

  Buffer allocate(std::size_t bytes) override { return allocate_on_device(bytes); }

  Buffer allocate_shared(std::size_t bytes) override {
    void* memory = nullptr;
    status_of(cudaMallocHost(&memory, bytes)).require("allocate pinned memory");
    return {memory, [](void* owned) { status_of(cudaFreeHost(owned)).report("free pinned memory"); }};
  }

  void download(void* host, const void* source, std::size_t bytes) override {
    status_of(cudaMemcpyAsync(host, source, bytes, cudaMemcpyDeviceToHost, stream()))
        .require("copy from the GPU");
    status_of(cudaStreamSynchronize(stream())).require("copy from the GPU");
  }

  // The copy leaves pageable memory before the call returns, so `host` need not last.
  void upload(void* target, const void* host, std::size_t bytes) override {
    status_of(cudaMemcpyAsync(target, host, bytes, cudaMemcpyHostToDevice, stream()))
        .require("copy to the GPU");
  }

  void copy(void* target, const void* source, std::size_t bytes) override {
    status_of(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, stream()))
        .require("copy within the GPU");
  }

  std::unique_ptr<DepthSorter> make_depth_sorter() override { return make_cuda_depth_sorter(*this); }

  std::unique_ptr<PointImage> make_point_image(std::uint32_t pixels) override {
    return make_cuda_point_image(*this, pixels);
  }

  void launch(const Step& step) override {
    with_tier(step.tier, [&](auto tier) {
      const StepFunctor<tier> functor{step, &step.lineage.device[step.lineage.count - 1].dynamics};
      call_thrust("launch the step", [&] {
        thrust::for_each_n(thrust::cuda::par_nosync.on(stream()), thrust::counting_iterator<std::uint32_t>(0),
                           step.slots, functor);
      });
    });
  }

  std::uint64_t count_alive(const float4* velocities, std::uint32_t slots) override {
    return call_thrust("count particles", [&] {
      return count_alive_with(thrust::cuda::par_nosync(scratch_).on(stream()), velocities, slots);
    });
  }

  std::unique_ptr<Timer> make_timer() override { return std::make_unique<EventTimer>(stream()); }

 private:
  Gpu gpu_;
  CudaStream stream_;
  Scratch scratch_{*this};
};

// Finding a device does not show that this build has code for it; only a launch does.
__global__ void trial() {}

class RuntimeDriver final : public CudaDriver {
 public:
  int driver_version() override {
    int version = 0;
    return status_of(cudaDriverGetVersion(&version)).ok() ? version : 0;
  }
  int runtime_version() override { return CUDART_VERSION; }
  int oldest_capability() override { return MOTE_OLDEST_ARCH; }
  CudaStatus count_devices(int& count) override { return status_of(cudaGetDeviceCount(&count)); }

  CudaStatus identify(int ordinal, Gpu& gpu) override {
    cudaDeviceProp properties{};
    const CudaStatus status = status_of(cudaGetDeviceProperties(&properties, ordinal));
    gpu = {ordinal, properties.name, properties.major * 10 + properties.minor};
    return status;
  }

  CudaStatus launch_trial(const Gpu& gpu) override {
    if (CudaStatus status = status_of(cudaSetDevice(gpu.ordinal)); !status.ok()) return status;
    trial<<<1, 1>>>();
    if (CudaStatus status = status_of(cudaGetLastError()); !status.ok()) return status;
    return status_of(cudaDeviceSynchronize());
  }

  std::unique_ptr<Backend> open(const Gpu& gpu) override {
    return std::make_unique<CudaBackend>(gpu, make_stream());
  }
};

}  // namespace

std::unique_ptr<CudaDriver> make_cuda_driver() { return std::make_unique<RuntimeDriver>(); }

std::unique_ptr<Backend> make_cuda_backend(cudaStream_t stream) {
  int ordinal = 0;
  status_of(cudaGetDevice(&ordinal)).require("find the current GPU");
  Gpu gpu;
  RuntimeDriver().identify(ordinal, gpu).require("identify the current GPU");
  return std::make_unique<CudaBackend>(gpu, CudaStream(stream, [](cudaStream_t /*borrowed*/) {}));
}

}  // namespace mote::sim
