#include <thrust/system/cuda/execution_policy.h>

#include "sim/call_thrust.cuh"
#include "sim/drawing/thrust_depth_sort.h"
#include "sim/scratch.h"

namespace mote::sim {
namespace {

class CudaDepthSorter final : public DepthSorter {
 public:
  explicit CudaDepthSorter(Backend& backend) : stream_(backend.stream()), keys_(backend), scratch_(backend) {}

  void sort(const float4* page, std::span<const Segment> segments, const Lens& lens,
            std::uint32_t* order) override {
    auto* keys = reinterpret_cast<std::uint32_t*>(keys_.allocate(slots_in(segments) * sizeof(std::uint32_t)));
    call_thrust("sort particles by depth", [&] {
      sort_by_depth(thrust::cuda::par_nosync(scratch_).on(stream_), page, segments, lens, keys, order);
    });
  }

 private:
  cudaStream_t stream_;
  Scratch keys_;
  Scratch scratch_;
};

}  // namespace

std::unique_ptr<DepthSorter> make_cuda_depth_sorter(Backend& backend) {
  return std::make_unique<CudaDepthSorter>(backend);
}

}  // namespace mote::sim
