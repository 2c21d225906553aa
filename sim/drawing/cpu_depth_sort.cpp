#include <thrust/execution_policy.h>
#include <thrust/system/omp/execution_policy.h>

#include "sim/drawing/thrust_depth_sort.h"
#include "sim/scratch.h"

namespace mote::sim {
namespace {

// Thrust merges the threads' runs, which for fewer slots costs more than it saves.
constexpr std::size_t kWorthMerging = 1U << 18U;

class CpuDepthSorter final : public DepthSorter {
 public:
  explicit CpuDepthSorter(Backend& backend) : keys_(backend) {}

  void sort(const float4* page, std::span<const Segment> segments, const Lens& lens,
            std::uint32_t* order) override {
    const std::size_t slots = slots_in(segments);
    auto* keys = reinterpret_cast<std::uint32_t*>(keys_.allocate(slots * sizeof(std::uint32_t)));
    if (slots < kWorthMerging) {
      sort_by_depth(thrust::seq, page, segments, lens, keys, order);
    } else {
      sort_by_depth(thrust::omp::par, page, segments, lens, keys, order);
    }
  }

 private:
  Scratch keys_;
};

}  // namespace

std::unique_ptr<DepthSorter> make_cpu_depth_sorter(Backend& backend) {
  return std::make_unique<CpuDepthSorter>(backend);
}

}  // namespace mote::sim
