// The point image on the CPU. Each thread adds to an image of its own, so that it needs no atomics.
#include <atomic>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sim/cpu_threads.h"
#include "sim/error.h"
#include "sim/points/cpu_splat.h"
#include "sim/points/images.h"
#include "sim/points/packed_light.h"

namespace mote::sim {
namespace {

// Images are marked in runs of this many pixels, so that resolving them skips what was never touched.
constexpr std::uint32_t kRunPixels = 128;

template <class T>
using Zeroed = std::unique_ptr<T[], void (*)(void*)>;

// Pages from calloc take no memory until they are written.
template <class T>
Zeroed<T> zeroed(std::size_t count) {
  Zeroed<T> memory(static_cast<T*>(std::calloc(count, sizeof(T))), std::free);
  if (!memory) throw Unavailable("could not allocate memory for the point image");
  return memory;
}

template <class Pixel>
struct MarkedImage {
  explicit MarkedImage(std::size_t runs)
      : pixels(zeroed<Pixel>(runs * kRunPixels)), touched(zeroed<bool>(runs)) {}

  void clear(std::size_t run) {
    if (std::exchange(touched[run], false))
      std::memset(&pixels[run * kRunPixels], 0, kRunPixels * sizeof(Pixel));
  }

  Zeroed<Pixel> pixels;
  Zeroed<bool> touched;
};

using PackedImage = MarkedImage<std::uint64_t>;
using WideImage = MarkedImage<WideLight>;

void spill(WideImage& wide, std::uint32_t pixel, const WideLight& light) {
  for (std::size_t channel = 0; channel < light.size(); ++channel) {
    std::atomic_ref(wide.pixels[pixel][channel]).fetch_add(light[channel], std::memory_order_relaxed);
  }
  std::atomic_ref(wide.touched[pixel / kRunPixels]).store(true, std::memory_order_relaxed);
}

void add_deposits(const DepositLanes& deposits, std::size_t lanes, PackedImage& own, WideImage& wide) {
  std::uint64_t* const words = own.pixels.get();
  bool* const touched = own.touched.get();
  const auto fits = [&](std::size_t lane) { return deposits[lane].bound() < kFieldEnd; };
  Lanes<std::uint64_t> added;
  for_each_lane(lanes, [&](std::size_t lane) { added[lane] = fits(lane) ? packed(deposits[lane]) : 0; });

  // The one loop that cannot be vectorised, since two lanes may share a pixel.
  Lanes<std::uint64_t> old;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::uint32_t pixel = deposits.pixel[lane];
    const std::uint64_t before = words[pixel];
    words[pixel] = before + added[lane];
    old[lane] = before;
    touched[pixel / kRunPixels] = true;
  }

  Lanes<std::int32_t> spills;
  for_each_lane(lanes, [&](std::size_t lane) {
    spills[lane] = int{carries(old[lane], added[lane])} | int{!fits(lane)};
  });
  if (std::accumulate(spills.begin(), spills.begin() + lanes, 0) == 0) return;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (spills[lane] == 0) continue;
    spill(wide, deposits.pixel[lane],
          fits(lane) ? correction(old[lane], added[lane]) : widened(deposits[lane]));
  }
}

MOTE_CLONES void add_block(const PointPass& shared, std::uint32_t first, PackedImage& own, WideImage& wide) {
  const PointPass pass = shared;
  // A batch's light is added after the next batch's step, by when its pixels are in the cache.
  DepositLanes waiting;
  std::size_t waiting_lanes = 0;
  for_each_batch(pass.step, first, [&](const Batch& batch) {
    if (pass.stores != 0) batch.store();
    add_deposits(waiting, waiting_lanes, own, wide);
    waiting = deposits_of(pass, batch);
    waiting_lanes = batch.size();
    for (std::size_t lane = 0; lane < waiting_lanes; ++lane)
      __builtin_prefetch(&own.pixels[waiting.pixel[lane]], 1);
  });
  add_deposits(waiting, waiting_lanes, own, wide);
}

// Returns whether any pixel is lit. If none is, it writes nothing.
MOTE_CLONES bool resolve_run(std::size_t run, std::span<PackedImage> images, WideImage& wide,
                             std::span<float4> light, float unit) {
  std::array<std::int64_t, kRunPixels> red, green, blue;
  bool lit = false;
  const auto take = [&](auto& image, auto widen) {
    if (!image.touched[run]) return;
    if (!std::exchange(lit, true)) red = green = blue = {};
    auto* pixels = &image.pixels[run * kRunPixels];
    for (std::size_t pixel = 0; pixel < kRunPixels; ++pixel) {
      const WideLight sum = widen(pixels[pixel]);
      red[pixel] += sum[0];
      green[pixel] += sum[1];
      blue[pixel] += sum[2];
    }
  };
  for (PackedImage& image : images) take(image, [](std::uint64_t word) { return unpacked(word); });
  take(wide, std::identity{});
  wide.clear(run);
  if (!lit) return false;
  for (std::size_t pixel = 0; pixel < light.size(); ++pixel)
    light[pixel] = as_light({red[pixel], green[pixel], blue[pixel]}, unit);
  return true;
}

class CpuPointImage final : public PointImage {
 public:
  explicit CpuPointImage(std::uint32_t pixels)
      : pixels_(pixels),
        runs_((pixels + kRunPixels - 1) / kRunPixels),
        wide_(runs_),
        black_(zeroed<bool>(runs_)) {}

  void add(std::span<const PointPass> passes) override {
    for (const PointPass& pass : passes) {
      if (pass.step.echo != nullptr) write_echo(pass, pass.step.echo);
    }
    std::uint64_t work = 0;
    for (const PointPass& pass : passes) work += pass.step.slots + work_of(pass.step);
    const std::uint32_t threads = threads_for(work);
    while (images_.size() < threads) images_.emplace_back(runs_);
    for_each_block(passes, &PointPass::step, threads,
                   [&](const PointPass& pass, std::uint32_t thread, std::uint32_t first) {
                     add_block(pass, first, images_[thread], wide_);
                   });
  }

  void resolve(float4* light, float unit) override {
    constexpr std::size_t kRunsInTurn = 64;
    const auto threads = static_cast<std::uint32_t>(std::max<std::size_t>(images_.size(), 1));
    on_threads(threads, [&](std::uint32_t thread) {
      for (std::size_t turn = thread * kRunsInTurn; turn < runs_; turn += threads * kRunsInTurn) {
        for (std::size_t run = turn; run < std::min(turn + kRunsInTurn, runs_); ++run) {
          const std::size_t first = run * kRunPixels;
          const std::span target(light + first, std::min<std::size_t>(kRunPixels, pixels_ - first));
          const bool lit = resolve_run(run, images_, wide_, target, unit);
          if (!std::exchange(black_[run], !lit) && !lit) std::ranges::fill(target, float4{});
        }
      }
    });
    // Each thread clears its own image, so that the next frame finds it in that thread's cache.
    on_threads(threads, [&](std::uint32_t thread) {
      for (std::size_t run = 0; run < runs_ && thread < images_.size(); ++run) images_[thread].clear(run);
    });
  }

 private:
  std::size_t pixels_;
  std::size_t runs_;
  std::vector<PackedImage> images_;
  WideImage wide_;
  Zeroed<bool> black_;  // for each run, whether the last resolve left it so
};

}  // namespace

std::unique_ptr<PointImage> make_cpu_point_image(std::uint32_t pixels) {
  return std::make_unique<CpuPointImage>(pixels);
}

}  // namespace mote::sim
