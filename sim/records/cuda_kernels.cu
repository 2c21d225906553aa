#include <thrust/copy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/transform.h>

#include "sim/call_thrust.cuh"
#include "sim/records/functors.h"

namespace mote::sim {
namespace {

std::uint32_t select_slots(cudaStream_t stream, const IsKept& is_kept, std::uint32_t* indices) {
  const thrust::counting_iterator<std::uint32_t> first(0);
  const std::uint32_t* end = call_thrust("choose the particles to export", [&] {
    return thrust::copy_if(thrust::cuda::par_nosync.on(stream), first, first + is_kept.slots.count, indices,
                           is_kept);
  });
  return static_cast<std::uint32_t>(end - indices);
}

void make_records(cudaStream_t stream, const MakeRecord& make_record, const std::uint32_t* indices,
                  std::uint32_t count, Record* records) {
  call_thrust("pack particles", [&] {
    thrust::transform(thrust::cuda::par_nosync.on(stream), indices, indices + count, records, make_record);
  });
}

}  // namespace

RecordKernels cuda_record_kernels() { return {select_slots, make_records}; }

}  // namespace mote::sim
