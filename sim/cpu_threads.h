// How the CPU back end shares a launch between its threads.
#pragma once

#include <omp.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/omp/execution_policy.h>

#include "sim/cpu_batch.h"

namespace mote::sim {

// Below this many particle steps, threads cost more than they save: they spin afterwards, on cores that a
// software GL driver needs.
constexpr std::uint64_t kWorthThreads = 200'000;

inline std::uint32_t threads_for(const Step& step) {
  constexpr std::uint64_t kStepsPerBirth = 100;
  const std::uint64_t work = std::uint64_t{step.slots} * std::max(step.steps, 1U) +
                             std::min(step.ring.fresh, step.slots) * kStepsPerBirth;
  return work < kWorthThreads ? 1 : static_cast<std::uint32_t>(omp_get_max_threads());
}

template <class Work>
void on_threads(std::uint32_t threads, Work work) {
  if (threads == 1) return work(0);
  thrust::for_each_n(thrust::omp::par, thrust::counting_iterator<std::uint32_t>(0), threads, work);
}

// Calls work(thread, first index) for each block of kBlockSlots. Threads take turns along the ring, because
// old particles cost more than young ones.
template <class Work>
void for_each_block(const Step& step, std::uint32_t threads, Work work) {
  on_threads(threads, [&](std::uint32_t thread) {
    for (std::uint32_t first = thread * kBlockSlots; first < step.slots; first += threads * kBlockSlots)
      work(thread, first);
  });
}

}  // namespace mote::sim
