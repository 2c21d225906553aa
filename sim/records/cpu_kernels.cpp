#include <algorithm>
#include <ranges>

#include "sim/cpu_batch.h"
#include "sim/records/functors.h"

namespace mote::sim {
namespace {

MOTE_CLONES std::uint32_t select_slots(CUstream_st* /*stream*/, const IsKept& is_kept,
                                       std::uint32_t* indices) {
  const auto slots = std::views::iota(0U, is_kept.slots.count);
  return static_cast<std::uint32_t>(std::ranges::copy_if(slots, indices, is_kept).out - indices);
}

MOTE_CLONES void make_records(CUstream_st* /*stream*/, const MakeRecord& make_record,
                              const std::uint32_t* indices, std::uint32_t count, Record* records) {
  std::transform(indices, indices + count, records, make_record);
}

}  // namespace

// On one thread. OpenMP's would spin between calls, on the core that writes the file.
RecordKernels cpu_record_kernels() { return {select_slots, make_records}; }

}  // namespace mote::sim
