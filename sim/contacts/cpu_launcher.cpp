#include <omp.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "sim/contacts/census.h"
#include "sim/contacts/launcher.h"
#include "sim/contacts/move_spheres.h"
#include "sim/cpu_lanes.h"
#include "sim/own_list.h"

namespace mote::sim {
namespace {

constexpr std::uint32_t kChunk = 256;

// Below this many items, threads cost more than they save. Most functors take a few nanoseconds an item.
template <class Functor>
constexpr std::uint32_t kWorthSharing = 50'000;
template <Tier kTier>
constexpr std::uint32_t kWorthSharing<MoveSpheres<kTier>> = 1000;

template <class Functor>
MOTE_SCALAR_CLONES void run_chunk(const Functor functor, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t index = first; index < end; ++index) functor(index);
}

}  // namespace

template <class Functor>
void Launcher::for_each_on_cpu(std::uint32_t count, const Functor& functor) {
#pragma omp parallel for schedule(guided) if (count >= kWorthSharing<Functor>)
  for (std::uint32_t first = 0; first < count; first += kChunk)
    run_chunk(functor, first, std::min(first + kChunk, count));
}

template <class Functor>
typename Functor::Result Launcher::reduce_on_cpu(std::uint32_t count, const Functor& functor) {
  using Result = typename Functor::Result;
  Result total;
#pragma omp declare reduction(join:Result : omp_out = omp_out + omp_in)
#pragma omp parallel for reduction(join : total) if (count >= kWorthSharing<Functor>)
  for (std::uint32_t index = 0; index < count; ++index) total = total + functor(index);
  return total;
}

// On one thread: it is about a hundredth of a sub-step's work.
void Launcher::scan_on_cpu(const std::uint32_t* counts, std::uint32_t* starts, std::uint32_t count) {
  std::exclusive_scan(counts, counts + count, starts, 0U);
}

void Launcher::clear_on_cpu(void* target, std::size_t bytes) { std::memset(target, 0, bytes); }

#define MOTE_FOR_EACH for_each_on_cpu
#define MOTE_REDUCE reduce_on_cpu
#include "sim/contacts/functors.inl"

}  // namespace mote::sim
