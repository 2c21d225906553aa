// The point image in a GPU's memory, and adding to it. packed_light.h explains the two images.
#pragma once

#include "sim/points/packed_light.h"

namespace mote::sim {

using Word = unsigned long long;  // atomicAdd's name for 64 bits

// What a pixel needs at the next resolve, even if its word is zero.
enum class Mark : std::uint8_t { nothing, was_lit, spilled };

struct DeviceImage {
  static constexpr std::uint32_t kGroupPixels = 1024;

  Word* words;
  WideLight* wide;
  Mark* marks;

  // Atomics on one cache line take turns, and bright pixels come in patches. So within each group, the next
  // pixel is 17 words on, in another line.
  [[nodiscard]] __device__ Word& word_of(std::uint32_t pixel) const {
    return words[(pixel & ~(kGroupPixels - 1)) | (pixel * 17 & (kGroupPixels - 1))];
  }

  __device__ void spill(std::uint32_t pixel, const WideLight& light) const {
    for (std::size_t channel = 0; channel < light.size(); ++channel) {
      if (light[channel] != 0)
        atomicAdd(reinterpret_cast<Word*>(&wide[pixel][channel]), static_cast<Word>(light[channel]));
    }
    marks[pixel] = Mark::spilled;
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

  // Returns the pixel's old word, or anything if nothing is added. It is in PTX because, after an `if`, the
  // compiler waits for the result at once.
  [[nodiscard]] __device__ Word start(const DeviceImage& image) const {
    Word old;
    asm volatile("{ .reg .pred p; setp.ne.u64 p, %2, 0; @p atom.global.add.u64 %0, [%1], %2; }"
                 : "=l"(old)
                 : "l"(&image.word_of(pixel_)), "l"(added_));
    return old;
  }

  __device__ void finish(const DeviceImage& image, Word old) const {
    if (carries(old, added_)) image.spill(pixel_, correction(old, added_));
  }

 private:
  std::uint32_t pixel_ = 0;
  Word added_ = 0;
};

// Sums the first pixels that a block meets, in shared memory. A hot pixel is met early, so however far away
// the camera is, it costs the image one atomic a block.
class PixelCache {
 public:
  static constexpr std::uint32_t kMostDeposits = 1U << 16U;  // between clearing and flushing
  static constexpr std::size_t kEntryBytes = 4 * sizeof(std::uint32_t);

  // Every thread of the block makes one, on the same 2^bits entries.
  __device__ PixelCache(std::uint32_t* memory, std::uint32_t bits) : memory_(memory), bits_(bits) {
    for (std::uint32_t entry = threadIdx.x; entry < entries(); entry += blockDim.x) {
      owner(entry) = kFree;
      sum(entry, 0) = sum(entry, 1) = sum(entry, 2) = 0;
    }
    __syncthreads();
  }

  __device__ bool take(const Deposit& deposit) {
    if (deposit.bound() - 1 >= ~0U / kMostDeposits) return false;  // it is nothing, or a sum could wrap
    const std::uint32_t entry = deposit.pixel * 0x9e3779b1U >> (32 - bits_);
    std::uint32_t pixel = const_cast<volatile std::uint32_t&>(owner(entry));
    if (pixel == kFree) pixel = atomicCAS(&owner(entry), kFree, deposit.pixel);
    if (pixel != kFree && pixel != deposit.pixel) return false;
    atomicAdd(&sum(entry, 0), deposit.red);
    atomicAdd(&sum(entry, 1), deposit.green);
    atomicAdd(&sum(entry, 2), deposit.blue);
    return true;
  }

  __device__ void flush(const DeviceImage& image) const {
    __syncthreads();
    for (std::uint32_t entry = threadIdx.x; entry < entries(); entry += blockDim.x) {
      if (owner(entry) == kFree) continue;
      const Addition addition(image, {owner(entry), sum(entry, 0), sum(entry, 1), sum(entry, 2)});
      addition.finish(image, addition.start(image));
    }
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  [[nodiscard]] __device__ std::uint32_t entries() const { return 1U << bits_; }
  [[nodiscard]] __device__ std::uint32_t& owner(std::uint32_t entry) const { return memory_[entry]; }
  [[nodiscard]] __device__ std::uint32_t& sum(std::uint32_t entry, std::uint32_t channel) const {
    return memory_[entries() + 3 * entry + channel];
  }

  std::uint32_t* memory_;
  std::uint32_t bits_;
};

}  // namespace mote::sim
