// A frame is one step, and every point added to a picture of linear light.
#include <algorithm>

#include "app/bench/cases.h"
#include "app/bench/stepping.h"
#include "app/bench/verify.h"
#include "sim/error.h"
#include "sim/points/point_cloud.h"

namespace mote::app {
namespace {

// A picture in the back end's memory.
class Canvas {
 public:
  Canvas(sim::Backend& backend, render::Size size, std::size_t channels)
      : backend_(backend),
        channels_(channels),
        floats_(channels * size.width * size.height),
        memory_(backend.allocate(floats_ * sizeof(float))) {}

  template <class Pixel>
  [[nodiscard]] Pixel* as() const {
    return static_cast<Pixel*>(memory_.get());
  }

  [[nodiscard]] Picture download() const {
    Picture picture{std::vector<float>(floats_), channels_};
    backend_.download(picture.values.data(), memory_.get(), floats_ * sizeof(float));
    return picture;
  }

 private:
  sim::Backend& backend_;
  std::size_t channels_;
  std::size_t floats_;
  sim::Buffer memory_;
};

std::pair<Result, Picture> time_points(sim::Backend& backend, const Scene& scene, render::Size size) {
  sim::PointCloud cloud(backend);
  cloud.load(scene.world);
  if (cloud.empty()) throw Unavailable("the scene has no points");
  const Canvas canvas(backend, size, 4);
  const sim::Lens lens = scene.camera.lens(size.width, size.height);
  std::int64_t step = settled_step(scene.world);
  const Timing ms = measure(*backend.make_timer(),
                            [&] { cloud.draw(sim::ticks_at_step(step++), lens, canvas.as<float4>()); });
  const std::uint64_t alive = cloud.count_alive();
  verify_state(backend, cloud.simulation());
  return {{.name = {}, .particles = alive, .ms = ms}, canvas.download()};
}

}  // namespace

Result time_frame(sim::Backend& backend, const Fountain& fountain, const Shot& shot) {
  const render::Size size{shot.width, shot.height};
  auto [result, picture] = time_points(backend, scene_of(fountain, shot), size);
  const std::unique_ptr<UsualFountain> usual = make_usual_fountain(backend, fountain);
  const Canvas canvas(backend, size, 3);
  result.baseline_ms = measure(*backend.make_timer(), [&] { usual->frame(shot, canvas.as<float>()); }).median;
  // The baseline's float sums stop growing on a hot pixel, so the picture to compare has fewer particles.
  Fountain fewer = fountain;
  fewer.particles = std::min<std::uint64_t>(fountain.particles, 1U << 20U);
  make_usual_fountain(backend, fewer)->frame(shot, canvas.as<float>());
  verify_same_picture(picture, canvas.download(), shot.width, static_cast<double>(fewer.particles));
  result.limit_ms = copy_limit_ms(backend, *usual);
  return result;
}

Result time_frame(sim::Backend& backend, const Scene& scene, render::Size size) {
  auto [result, picture] = time_points(backend, scene, size);
  if (result.particles > 0)
    result.limit_ms = copy_limit_ms(backend, *make_usual_fountain(backend, {result.particles}));
  return result;
}

}  // namespace mote::app
