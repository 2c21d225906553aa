#include "app/panel/lesson_picture.h"

#include "app/panel/theme.h"

namespace mote::app {

LessonPicture::LessonPicture(sim::Backend& backend, render::Interop* interop, const sim::World& world)
    : stage_(backend, interop), steps_per_second_(world.steps_per_second) {
  stage_.load(world);
}

void LessonPicture::draw(double seconds, ImVec2 size) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const render::Size pixels{static_cast<int>(size.x * scale.x), static_cast<int>(size.y * scale.y)};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy(size);
  if (pixels.empty()) return;
  if (pixels != target_.size()) target_ = render::RenderTarget(pixels, GL_RGB8);

  const render::Camera camera{.target = {0.2F, 1.5F, 0}, .distance = 9.6F, .pitch = 10};
  const render::Film film{.background = {0.02F, 0.025F, 0.04F}};
  stage_.draw(sim::ticks_at(seconds, steps_per_second_), camera, film, {target_.framebuffer(), 0, 0, pixels});
  ImGui::GetWindowDrawList()->AddImageRounded(ImTextureID{target_.texture()}, corner,
                                              {corner.x + size.x, corner.y + size.y}, {0, 1}, {1, 0},
                                              IM_COL32_WHITE, em(0.4F));
}

}  // namespace mote::app
