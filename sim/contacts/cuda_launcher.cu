// A kernel and CUB, and not Thrust: its blocks of 512 items would leave most of a GPU idle under a small
// pile.
#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "sim/contacts/census.h"
#include "sim/contacts/launcher.h"
#include "sim/contacts/move_spheres.h"
#include "sim/cuda_check.h"
#include "sim/own_list.h"

namespace mote::sim {
namespace {

constexpr std::uint32_t kThreads = 256;

// Held to 64 registers, the plain contact pass hides more of its waits for neighbours.
template <class Functor>
constexpr int kLeastBlocks = std::is_same_v<Functor, MoveSpheres<Tier::plain>> ? 4 : 2;

template <class Functor>
__global__ void __launch_bounds__(kThreads, kLeastBlocks<Functor>)
    run(std::uint32_t count, const __grid_constant__ Functor functor) {
  const std::uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  if (index < count) functor(index);
}

}  // namespace

std::byte* Launcher::scratch(std::size_t bytes) {
  if (bytes > scratch_bytes_) {
    scratch_ = backend_.allocate(2 * bytes);
    scratch_bytes_ = 2 * bytes;
  }
  return static_cast<std::byte*>(scratch_.get());
}

template <class Functor>
void Launcher::for_each_on_cuda(std::uint32_t count, const Functor& functor) {
  run<<<(count + kThreads - 1) / kThreads, kThreads, 0, backend_.stream()>>>(count, functor);
  status_of(cudaGetLastError()).require("launch a pass over the spheres");
}

template <class Functor>
typename Functor::Result Launcher::reduce_on_cuda(std::uint32_t count, const Functor& functor) {
  using Result = typename Functor::Result;
  std::size_t bytes = 0;
  const auto call = [&](void* memory, Result* total) {
    status_of(cub::DeviceReduce::TransformReduce(memory, bytes, thrust::counting_iterator<std::uint32_t>(0),
                                                 total, count, cuda::std::plus<>{}, functor, Result{},
                                                 backend_.stream()))
        .require("survey the spheres");
  };
  call(nullptr, nullptr);
  std::byte* memory = scratch(sizeof(Result) + bytes);
  call(memory + sizeof(Result), reinterpret_cast<Result*>(memory));
  Result total;
  backend_.download(&total, memory, sizeof total);
  return total;
}

void Launcher::scan_on_cuda(const std::uint32_t* counts, std::uint32_t* starts, std::uint32_t count) {
  std::size_t bytes = 0;
  const auto call = [&](void* memory) {
    status_of(cub::DeviceScan::ExclusiveSum(memory, bytes, counts, starts, count, backend_.stream()))
        .require("add up the cells");
  };
  call(nullptr);
  call(scratch(bytes));
}

void Launcher::clear_on_cuda(void* target, std::size_t bytes) {
  status_of(cudaMemsetAsync(target, 0, bytes, backend_.stream())).require("clear GPU memory");
}

#define MOTE_FOR_EACH for_each_on_cuda
#define MOTE_REDUCE reduce_on_cuda
#include "sim/contacts/functors.inl"

}  // namespace mote::sim
