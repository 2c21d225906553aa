// The point image on the CPU. Each thread adds to an image of its own, so that it needs no atomics.
#include <atomic>
#include <cstdlib>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sim/cpu_threads.h"
#include "sim/error.h"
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

// PointPass::deposit() for a whole batch.
void add_batch(const PointPass& pass, const Batch& batch, PackedImage& own, WideImage& wide) {
  Vec3Lanes earlier;
  const bool blurs = pass.splat.lens.shutter_seconds > 0;
  if (blurs) {
    batch.for_each_lane([&](std::size_t lane) {
      earlier.set(lane, pass.splat.exposed(batch[lane], pass.draws_at(batch.index(lane))));
    });
    const Lanes<std::int32_t> inside = count_inside(pass.step.dynamics.colliders, earlier, batch.size());
    batch.for_each_lane([&](std::size_t lane) {
      earlier.set(lane, pick(inside[lane] > 0, batch.positions()[lane], earlier[lane]));
    });
  }
  const Vec3Lanes& positions = blurs ? earlier : batch.positions();

  Lanes<std::uint32_t> pixel, red, green, blue;
  batch.for_each_lane([&](std::size_t lane) {
    const Deposit deposit =
        pass.splat(positions[lane], batch[lane], pass.draws_at(batch.index(lane)), pass.splat.over_life);
    pixel[lane] = deposit.pixel;
    red[lane] = deposit.red;
    green[lane] = deposit.green;
    blue[lane] = deposit.blue;
  });

  std::uint64_t* const words = own.pixels.get();
  bool* const touched = own.touched.get();
  for (std::size_t lane = 0; lane < batch.size(); ++lane) __builtin_prefetch(words + pixel[lane], 1);
  for (std::size_t lane = 0; lane < batch.size(); ++lane) {
    const Deposit deposit{pixel[lane], red[lane], green[lane], blue[lane]};
    if (deposit.bound() >= kFieldEnd) [[unlikely]] {
      spill(wide, deposit.pixel, widened(deposit));
      continue;
    }
    const std::uint64_t old = words[deposit.pixel];
    const std::uint64_t added = packed(deposit);
    words[deposit.pixel] = old + added;
    touched[deposit.pixel / kRunPixels] = true;
    if (carries(old, added)) [[unlikely]]
      spill(wide, deposit.pixel, correction(old, added));
  }
}

MOTE_CLONES void add_block(const PointPass& shared, std::uint32_t first, PackedImage& own, WideImage& wide) {
  const PointPass pass = shared;
  for_each_batch(pass.step, first, [&](const Batch& batch) {
    if (pass.stores != 0) batch.store();
    add_batch(pass, batch, own, wide);
  });
}

// Returns whether any pixel is lit. If none is, it writes nothing.
MOTE_CLONES bool resolve_run(std::size_t run, std::span<PackedImage> images, WideImage& wide,
                             std::span<float4> light, float unit) {
  std::array<std::int64_t, kRunPixels> red, green, blue;
  bool lit = false;
  const auto take = [&](auto& image, auto widen) {
    if (!std::exchange(image.touched[run], false)) return;
    if (!std::exchange(lit, true)) red = green = blue = {};
    auto* pixels = &image.pixels[run * kRunPixels];
    for (std::size_t pixel = 0; pixel < kRunPixels; ++pixel) {
      const WideLight sum = widen(pixels[pixel]);
      red[pixel] += sum[0];
      green[pixel] += sum[1];
      blue[pixel] += sum[2];
    }
    std::memset(pixels, 0, kRunPixels * sizeof *pixels);
  };
  for (PackedImage& image : images) take(image, [](std::uint64_t word) { return unpacked(word); });
  take(wide, std::identity{});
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
