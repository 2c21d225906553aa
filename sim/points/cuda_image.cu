// The point pass on a GPU. These are kernels and not Thrust calls, because a block's threads share a cache.
#include <algorithm>
#include <bit>
#include <vector>

#include "sim/cuda_check.h"
#include "sim/own_list.h"
#include "sim/points/device_image.cuh"
#include "sim/points/images.h"

namespace mote::sim {
namespace {

constexpr std::uint32_t kThreads = 1024;  // one block fills a multiprocessor, and has all its shared memory
// Solids and children need twice the registers, and the cache leaves too little L1 for spilling them.
template <Tier kTier>
constexpr std::uint32_t kThreadsOf = kTier == Tier::full ? kThreads / 2 : kThreads;
constexpr std::uint32_t kWaves =
    4;  // blocks for each multiprocessor, so that they end at about the same time
constexpr std::uint32_t kLeastSlotsInWave = 8 * kThreads;
constexpr std::uint32_t kWorthOwnLaunch = 1U << 20U;  // slots
constexpr std::uint32_t kResolveThreads = 256;

// What is the same for all blocks of a launch.
struct Job {
  DeviceImage image;
  std::uint32_t block_slots;
  std::uint32_t cache_bits;
};

template <Tier kTier>
__device__ __forceinline__ void step_and_splat(const PointPass& pass, const Job& job, std::uint32_t block) {
  extern __shared__ std::uint32_t cache_memory[];
  constexpr std::uint32_t kRows = kTier == Tier::plain ? Look::kSamples : 2 * Look::kSamples;
  __shared__ float4 table[kRows];
  if (block == 0 && threadIdx.x == 0 && pass.step.echo != nullptr) write_echo(pass, pass.step.echo);
  if (threadIdx.x < kRows) table[threadIdx.x] = pass.splat.table[threadIdx.x];
  PixelCache cache(cache_memory, job.cache_bits);

  // Each turn loads the next particle and adds the previous one's light, so that neither is waited for.
  const std::uint32_t last = min((block + 1) * job.block_slots, pass.step.slots);
  std::uint32_t index = block * job.block_slots + threadIdx.x;
  Particle next = index < last ? pass.step.load(index) : Particle{};
  Addition previous;
  for (; index < last; index += kThreadsOf<kTier>) {
    const Particle stored = next;
    if (index + kThreadsOf<kTier> < last) next = pass.step.load(index + kThreadsOf<kTier>);
    const Word old = previous.start(job.image);
    const Tint tint =
        kTier != Tier::plain && pass.step.tints != nullptr ? pass.step.refreshed_tint(index) : kWhite;
    const Particle particle = advanced<kTier>(pass.step, pass.step.dynamics, index, stored);
    if (pass.stores != 0) pass.step.store(index, particle);
    const Deposit deposit = pass.deposit<kTier>(index, particle, table, tint);
    previous.finish(job.image, old);
    previous = cache.take(deposit) ? Addition() : Addition(job.image, deposit);
  }
  previous.finish(job.image, previous.start(job.image));
  cache.flush(job.image);
}

// As a kernel's argument, the functor is in constant memory, whose reads cost next to nothing.
template <Tier kTier>
__global__ __launch_bounds__(kThreadsOf<kTier>) void one_pass(const __grid_constant__ PointPass pass,
                                                              const __grid_constant__ Job job) {
  step_and_splat<kTier>(pass, job, blockIdx.x);
}

struct ListedPass {
  PointPass pass;
  std::uint32_t first_block;
  std::uint32_t blocks;
};

// Small emitters share a launch, or a scene of many would wait for launches and not for the GPU.
template <Tier kTier>
__global__ __launch_bounds__(kThreadsOf<kTier>) void many_passes(const ListedPass* list, std::uint32_t count,
                                                                 const __grid_constant__ Job job) {
  __shared__ std::uint32_t own;
  __shared__ uint4 copy[sizeof(PointPass) / sizeof(uint4)];
  static_assert(sizeof copy == sizeof(PointPass) && std::size(copy) <= kThreadsOf<kTier>);
  for (std::uint32_t index = threadIdx.x; index < count; index += kThreadsOf<kTier>) {
    if (blockIdx.x - list[index].first_block < list[index].blocks) own = index;
  }
  __syncthreads();
  if (threadIdx.x < std::size(copy))
    copy[threadIdx.x] = reinterpret_cast<const uint4*>(&list[own].pass)[threadIdx.x];
  __syncthreads();
  step_and_splat<kTier>(*reinterpret_cast<const PointPass*>(copy), job, blockIdx.x - list[own].first_block);
}

// One block for each group of pixels, so that its scattered words come from the L1 cache.
__global__ void resolve_pixels(DeviceImage image, std::uint32_t pixels, float4* light, float unit) {
  constexpr std::uint32_t kTurns = DeviceImage::kGroupPixels / kResolveThreads;
  const std::uint32_t first = blockIdx.x * DeviceImage::kGroupPixels + threadIdx.x;
  std::array<Word, kTurns> words{};
  std::array<Mark, kTurns> marks{};
  for (std::uint32_t turn = 0; turn < kTurns; ++turn) {
    words[turn] = image.word_of(first + turn * kResolveThreads);
    marks[turn] = image.marks[first + turn * kResolveThreads];
  }
  for (std::uint32_t turn = 0; turn < kTurns; ++turn) {
    const std::uint32_t pixel = first + turn * kResolveThreads;
    if (words[turn] == 0 && marks[turn] == Mark::nothing) continue;
    WideLight sum = unpacked(words[turn]);
    if (marks[turn] == Mark::spilled) {
      sum = sum_of(sum, image.wide[pixel]);
      image.wide[pixel] = {};
    }
    const Mark next = words[turn] != 0 || marks[turn] == Mark::spilled ? Mark::was_lit : Mark::nothing;
    if (next != marks[turn]) image.marks[pixel] = next;
    if (words[turn] != 0) image.word_of(pixel) = 0;
    if (pixel < pixels) light[pixel] = as_light(sum, unit);
  }
}

std::uint32_t device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  status_of(cudaGetDevice(&device)).require("ask which GPU is in use");
  status_of(cudaDeviceGetAttribute(&value, attribute, device)).require("ask for the GPU's size");
  return value;
}

std::uint32_t rounded_up_quotient(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint32_t>((a + b - 1) / b);
}

class CudaPointImage final : public PointImage {
 public:
  CudaPointImage(Backend& backend, std::uint32_t pixels)
      : backend_(backend),
        pixels_(pixels),
        groups_(rounded_up_quotient(pixels, DeviceImage::kGroupPixels)),
        image_{filled<Word>(0), filled<WideLight>(0), filled<Mark>(static_cast<int>(Mark::was_lit))} {
    constexpr std::uint32_t kOtherSharedBytes = 8192;
    const std::size_t room = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - kOtherSharedBytes;
    most_cache_bits_ = std::bit_width(room / PixelCache::kEntryBytes) - 1;
    const auto bytes = static_cast<int>(PixelCache::kEntryBytes << most_cache_bits_);
    const auto allow = [bytes](auto* kernel) {
      status_of(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes))
          .require("size the pixel cache");
    };
    for (const Tier each : {Tier::plain, Tier::fields, Tier::full}) {
      with_tier(each, [&](auto tier) {
        allow(one_pass<tier>);
        allow(many_passes<tier>);
      });
    }
  }

  void add(std::span<const PointPass> passes) override {
    small_.clear();
    for (const PointPass& pass : passes) {
      if (passes.size() == 1 || pass.step.slots >= kWorthOwnLaunch) {
        launch_own(pass);
      } else {
        small_.push_back({pass, 0, 0});
      }
    }
    if (!small_.empty()) launch_small();
    status_of(cudaGetLastError()).require("launch the point pass");
  }

  void resolve(float4* light, float unit) override {
    resolve_pixels<<<groups_, kResolveThreads, 0, backend_.stream()>>>(image_, pixels_, light, unit);
    status_of(cudaGetLastError()).require("resolve the point image");
  }

 private:
  static std::size_t cache_bytes(const Job& job) { return PixelCache::kEntryBytes << job.cache_bits; }

  // Shares `slots` between whole waves of blocks. Each pass after the first may add a part-filled block.
  [[nodiscard]] Job job_for(std::uint64_t slots, std::uint32_t passes) const {
    const std::uint32_t each = rounded_up_quotient(slots, processors_);
    const std::uint32_t waves = std::max(std::clamp(each / kLeastSlotsInWave, 1U, kWaves),
                                         rounded_up_quotient(each, PixelCache::kMostDeposits));
    const std::uint32_t blocks = waves * processors_ - std::min(passes - 1, processors_ / 2);
    const std::uint32_t block_slots = std::min(
        rounded_up_quotient(slots, std::uint64_t{blocks} * kThreads) * kThreads, PixelCache::kMostDeposits);
    return {image_, block_slots, std::min<std::uint32_t>(std::bit_width(block_slots), most_cache_bits_)};
  }

  void launch_own(const PointPass& pass) {
    const Job job = job_for(pass.step.slots, 1);
    const std::uint32_t blocks = rounded_up_quotient(pass.step.slots, job.block_slots);
    with_tier(pass.step.tier, [&](auto tier) {
      one_pass<tier><<<blocks, kThreadsOf<tier>, cache_bytes(job), backend_.stream()>>>(pass, job);
    });
  }

  void launch_small() {
    std::uint64_t slots = 0;
    Tier highest = Tier::plain;
    for (const ListedPass& listed : small_) {
      slots += listed.pass.step.slots;
      highest = std::max(highest, listed.pass.step.tier);
    }
    const auto count = static_cast<std::uint32_t>(small_.size());
    const Job job = job_for(slots, count);
    std::uint32_t blocks = 0;
    for (ListedPass& listed : small_) {
      listed.first_block = blocks;
      blocks += listed.blocks = rounded_up_quotient(listed.pass.step.slots, job.block_slots);
    }
    if (count > list_room_) {
      list_ = backend_.allocate(count * sizeof(ListedPass));
      list_room_ = count;
    }
    backend_.upload(list_.get(), small_.data(), count * sizeof(ListedPass));
    with_tier(highest, [&](auto tier) {
      many_passes<tier><<<blocks, kThreadsOf<tier>, cache_bytes(job), backend_.stream()>>>(
          static_cast<ListedPass*>(list_.get()), count, job);
    });
  }

  template <class Pixel>
  Pixel* filled(int byte) {
    const std::size_t bytes = sizeof(Pixel) * groups_ * DeviceImage::kGroupPixels;
    void* memory = buffers_.emplace_back(backend_.allocate(bytes)).get();
    status_of(cudaMemsetAsync(memory, byte, bytes, backend_.stream())).require("clear the point image");
    return static_cast<Pixel*>(memory);
  }

  Backend& backend_;
  std::uint32_t pixels_;
  std::uint32_t groups_;
  std::vector<Buffer> buffers_;
  DeviceImage image_;
  std::uint32_t processors_ = device_attribute(cudaDevAttrMultiProcessorCount);
  std::uint32_t most_cache_bits_ = 0;
  std::vector<ListedPass> small_;
  Buffer list_{nullptr, nullptr};
  std::uint32_t list_room_ = 0;
};

}  // namespace

std::unique_ptr<PointImage> make_cuda_point_image(Backend& backend, std::uint32_t pixels) {
  return std::make_unique<CudaPointImage>(backend, pixels);
}

}  // namespace mote::sim
