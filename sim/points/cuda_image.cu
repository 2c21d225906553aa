// The point image on a GPU. These are kernels and not Thrust calls, because a block's threads share a cache.
#include <algorithm>

#include "sim/cuda_check.h"
#include "sim/points/images.h"
#include "sim/points/packed_light.h"

namespace mote::sim {
int tune_variant = 0, tune_chunk = 1 << 16, tune_waves = 4, tune_scatter = 17;
namespace {

using Word = unsigned long long;  // atomicAdd's name for 64 bits

constexpr std::uint32_t kGroupPixels = 1024;
constexpr std::uint32_t kMostSlotsInBlock = 1U << 16U;

struct DeviceImage {
  Word* words;
  WideLight* wide;
  bool* spilled;
  std::uint32_t scatter;

  // Atomics on one cache line take turns, and bright pixels come in patches, so neighbours are kept apart.
  [[nodiscard]] __device__ Word& word_of(std::uint32_t pixel) const {
    return words[(pixel & ~(kGroupPixels - 1)) | (pixel * scatter & (kGroupPixels - 1))];
  }

  __device__ void spill(std::uint32_t pixel, const WideLight& light) const {
    for (std::size_t channel = 0; channel < light.size(); ++channel) {
      if (light[channel] != 0)
        atomicAdd(reinterpret_cast<Word*>(&wide[pixel][channel]), static_cast<Word>(light[channel]));
    }
    spilled[pixel] = true;
  }
};

// An addition to the image in three parts, so that other work can go on while the atomic is under way.
class Addition {
 public:
  Addition() = default;
  __device__ Addition(const DeviceImage& image, const Deposit& deposit)
      : pixel_(deposit.pixel), added_(packed(deposit)) {
    if (deposit.bound() < kFieldEnd) return;
    image.spill(pixel_, widened(deposit));
    added_ = 0;
  }

  // Returns the pixel's old word. In PTX, because after an `if` the compiler would wait for it at once.
  [[nodiscard]] __device__ Word start(const DeviceImage& image) const {
    Word old;
    asm volatile("{ .reg .pred p; setp.ne.u64 p, %2, 0; @p atom.global.add.u64 %0, [%1], %2; }"
                 : "=l"(old)
                 : "l"(&image.word_of(pixel_)), "l"(added_));
    return old;
  }

  __device__ void blind(const DeviceImage& image) const {
    if (added_) atomicAdd(&image.word_of(pixel_), added_);
  }
  __device__ void finish(const DeviceImage& image, Word old) const {
    if (carries(old, added_)) image.spill(pixel_, correction(old, added_));
  }

 private:
  std::uint32_t pixel_ = 0;
  Word added_ = 0;
};

// Sums the first pixels that a block meets in shared memory. A hot pixel is met early, so however far away
// the camera is, it costs one atomic a block.
template <std::uint32_t kBits>
class PixelCache {
 public:
  static constexpr std::uint32_t kEntries = 1U << kBits;
  __device__ void clear() {
    for (std::uint32_t entry = threadIdx.x; entry < kEntries; entry += blockDim.x) {
      pixel_[entry] = kFree;
      red_[entry] = green_[entry] = blue_[entry] = 0;
    }
    __syncthreads();
  }

  __device__ bool take(const Deposit& deposit) {
    if (deposit.bound() - 1 >= ~0U / kMostSlotsInBlock) return false;  // it is nothing, or a sum could wrap
    const std::uint32_t entry = deposit.pixel * 0x9e3779b1U >> (32 - kBits);
    std::uint32_t owner = const_cast<volatile std::uint32_t&>(pixel_[entry]);
    if (owner == kFree) owner = atomicCAS(&pixel_[entry], kFree, deposit.pixel);
    if (owner != kFree && owner != deposit.pixel) return false;
    atomicAdd(&red_[entry], deposit.red);
    atomicAdd(&green_[entry], deposit.green);
    atomicAdd(&blue_[entry], deposit.blue);
    return true;
  }

  __device__ void flush(const DeviceImage& image) const {
    __syncthreads();
    for (std::uint32_t entry = threadIdx.x; entry < kEntries; entry += blockDim.x) {
      if (pixel_[entry] == kFree) continue;
      const Addition addition(image, {pixel_[entry], red_[entry], green_[entry], blue_[entry]});
      addition.finish(image, addition.start(image));
    }
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t pixel_[kEntries];
  std::uint32_t red_[kEntries];
  std::uint32_t green_[kEntries];
  std::uint32_t blue_[kEntries];
};

template <int kThreads, int kBlocks, std::uint32_t kBits, int kMode>
__global__ __launch_bounds__(kThreads, kBlocks) void step_and_splat(const __grid_constant__ PointPass pass,
                                                                    const __grid_constant__ DeviceImage image,
                                                                    std::uint32_t block_slots) {
  extern __shared__ char raw[];
  auto& cache = *reinterpret_cast<PixelCache<kBits>*>(raw);
  if (blockIdx.x == 0 && threadIdx.x == 0 && pass.step.echo != nullptr) write_echo(pass, pass.step.echo);
  __shared__ float4 table[Look::kSamples];
  if (threadIdx.x < Look::kSamples) table[threadIdx.x] = pass.splat.over_life[threadIdx.x];
  cache.clear();
  Addition previous;
  const std::uint32_t first = blockIdx.x * block_slots;
  const std::uint32_t last = min(first + block_slots, pass.step.slots);
  Particle next{};
  if (kMode & 1)
    if (first + threadIdx.x < last) next = pass.step.load(first + threadIdx.x);
  for (std::uint32_t index = first + threadIdx.x; index < last; index += kThreads) {
    const Particle stored = (kMode & 1) ? next : pass.step.load(index);
    if (kMode & 1) {
      if (index + kThreads < last) next = pass.step.load(index + kThreads);
    } else
      pass.step.prefetch_at(std::size_t{index} + kThreads);
    Word old = 0;
    if (kMode & 2)
      previous.blind(image);
    else
      old = previous.start(image);
    const Particle particle = pass.step.advanced(index, stored, pass.step.dynamics);
    if (pass.stores != 0) pass.step.store(index, particle);
    const Deposit deposit = pass.deposit(index, particle, table);
    previous.finish(image, old);
    previous = cache.take(deposit) ? Addition() : Addition(image, deposit);
  }
  previous.finish(image, previous.start(image));
  cache.flush(image);
}

// One block for each group of pixels, so that the scattered words come from the L1 cache.
constexpr std::uint32_t kResolveThreads = 256;
__global__ void resolve_pixels(DeviceImage image, std::uint32_t pixels, float4* light, float unit) {
  constexpr std::uint32_t kEach = kGroupPixels / kResolveThreads;
  const std::uint32_t first = blockIdx.x * kGroupPixels + threadIdx.x;
  Word words[kEach];
  bool spilled[kEach];
  for (std::uint32_t turn = 0; turn < kEach; ++turn) {
    words[turn] = image.word_of(first + turn * kResolveThreads);
    spilled[turn] = image.spilled[first + turn * kResolveThreads];
  }
  const bool lit = __syncthreads_or((words[0] | words[1] | words[2] | words[3]) != 0);
  for (std::uint32_t turn = 0; turn < kEach; ++turn) {
    const std::uint32_t pixel = first + turn * kResolveThreads;
    WideLight sum = unpacked(words[turn]);
    if (lit) image.words[pixel] = 0;
    if (spilled[turn]) {
      sum = sum_of(sum, image.wide[pixel]);
      image.wide[pixel] = {};
      image.spilled[pixel] = false;
    }
    if (pixel < pixels) store_streaming(light + pixel, as_light(sum, unit));
  }
}

class CudaPointImage final : public PointImage {
 public:
  CudaPointImage(Backend& backend, std::uint32_t pixels)
      : backend_(backend),
        pixels_(pixels),
        groups_((pixels + kGroupPixels - 1) / kGroupPixels),
        image_{zeroed<Word>(), zeroed<WideLight>(), zeroed<bool>(), 17} {
    int device = 0;
    status_of(cudaGetDevice(&device)).require("ask which GPU is in use");
    status_of(cudaDeviceGetAttribute(&processors_, cudaDevAttrMultiProcessorCount, device))
        .require("ask for the GPU's size");
  }

  template <int kThreads, int kBlocks, std::uint32_t kBits, int kMode>
  void launch(const PointPass& pass) {
    static const auto once =
        cudaFuncSetAttribute(step_and_splat<kThreads, kBlocks, kBits, kMode>,
                             cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(PixelCache<kBits>));
    (void)once;
    const std::uint32_t blocks = processors_ * kBlocks * tune_waves;
    const std::uint32_t block_slots =
        std::min<std::uint32_t>((pass.step.slots / blocks / kThreads + 1) * kThreads, tune_chunk);
    image_.scatter = tune_scatter;
    step_and_splat<kThreads, kBlocks, kBits, kMode>
        <<<(pass.step.slots - 1) / block_slots + 1, kThreads, sizeof(PixelCache<kBits>), backend_.stream()>>>(
            pass, image_, block_slots);
  }

  void add(const PointPass& pass) override {
    switch (tune_variant) {
      case 0:
        launch<1024, 1, 13, 0>(pass);
        break;
      case 1:
        launch<1024, 1, 13, 1>(pass);
        break;
      case 2:
        launch<768, 1, 13, 1>(pass);
        break;
      case 3:
        launch<1024, 1, 12, 1>(pass);
        break;
      default:
        launch<768, 1, 13, 3>(pass);
        break;
    }
    status_of(cudaGetLastError()).require("launch the point pass");
  }

  void resolve(float4* light, float unit) override {
    resolve_pixels<<<groups_, kResolveThreads, 0, backend_.stream()>>>(image_, pixels_, light, unit);
    status_of(cudaGetLastError()).require("resolve the point image");
  }

 private:
  template <class Pixel>
  Pixel* zeroed() {
    const std::size_t bytes = sizeof(Pixel) * groups_ * kGroupPixels;
    void* memory = buffers_.emplace_back(backend_.allocate(bytes)).get();
    status_of(cudaMemsetAsync(memory, 0, bytes, backend_.stream())).require("clear the point image");
    return static_cast<Pixel*>(memory);
  }

  Backend& backend_;
  std::uint32_t pixels_;
  std::uint32_t groups_;
  std::vector<Buffer> buffers_;
  DeviceImage image_;
  int processors_ = 0;
};

}  // namespace

std::unique_ptr<PointImage> make_cuda_point_image(Backend& backend, std::uint32_t pixels) {
  return std::make_unique<CudaPointImage>(backend, pixels);
}

}  // namespace mote::sim
