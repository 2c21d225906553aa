// A fixture that draws worlds offscreen, on either back end.
#pragma once

#include "app/view/stage.h"
#include "render/offscreen_context.h"
#include "tests/support/backends.h"
#include "tests/support/pictures.h"

namespace mote::test {

class Staged : public OnBackend {
 protected:
  void SetUp() override {
    OnBackend::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    stage.emplace(backend(), interop_.get());
  }

  // Returns the total of the red light.
  double draw(const sim::World& world, double seconds = 0) {
    target = size.empty() ? render::RenderTarget() : render::RenderTarget(size, GL_RGBA8);
    stage->load(world);
    stage->draw(sim::ticks_at(seconds, world.steps_per_second), camera, film,
                {target.framebuffer(), 0, 0, size});
    return total_light(stage->hdr());
  }

  [[nodiscard]] render::Image picture() const { return render::read_image(target.framebuffer(), size); }

  // What a disc of light 1 gives off, at the camera's target.
  [[nodiscard]] double disc_pixels(double diameter) const {
    return std::numbers::pi / 4 *
           std::pow(diameter * camera.focal_length(static_cast<float>(size.height)) / camera.distance, 2);
  }

 private:
  render::OffscreenContext context_;
  std::unique_ptr<render::Interop> interop_ = render::make_cuda_interop();

 protected:
  render::Size size{160, 120};
  render::Camera camera{.target = {}, .pitch = 0};
  render::Film film;
  render::RenderTarget target;
  std::optional<app::Stage> stage;
};

}  // namespace mote::test
