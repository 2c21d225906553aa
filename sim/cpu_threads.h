// How the CPU back end shares a launch between its threads.
#pragma once

#include <omp.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/omp/execution_policy.h>

#include <functional>
#include <span>

#include "sim/cpu_batch.h"

namespace mote::sim {

// Below this many particle steps, threads cost more than they save: they spin afterwards, on cores that a
// software GL driver needs.
constexpr std::uint64_t kWorthThreads = 200'000;

inline std::uint64_t work_of(const Step& step) {
  constexpr std::uint64_t kStepsPerBirth = 100;
  return std::uint64_t{step.slots} * step.steps + std::min(step.ring.fresh, step.slots) * kStepsPerBirth;
}

inline std::uint32_t threads_for(std::uint64_t work) {
  return work < kWorthThreads ? 1 : static_cast<std::uint32_t>(omp_get_max_threads());
}

template <class Work>
void on_threads(std::uint32_t threads, Work work) {
  if (threads == 1) return work(0);
  thrust::for_each_n(thrust::omp::par, thrust::counting_iterator<std::uint32_t>(0), threads, work);
}

// Calls work(launch, thread, first index) for each block of kBlockSlots of each launch. Threads take the
// blocks in turn, because old particles cost more than young ones.
template <class Launch, class StepOf, class Work>
void for_each_block(std::span<const Launch> launches, StepOf step_of, std::uint32_t threads, Work work) {
  on_threads(threads, [&](std::uint32_t thread) {
    std::uint32_t block = 0;
    for (const Launch& launch : launches) {
      for (std::uint32_t first = 0; first < std::invoke(step_of, launch).slots; first += kBlockSlots) {
        if (block++ % threads == thread) work(launch, thread, first);
      }
    }
  });
}

}  // namespace mote::sim
