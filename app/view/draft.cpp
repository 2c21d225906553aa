#include "app/view/draft.h"

namespace mote::app {
namespace {

constexpr double kSlowMs = 35;
constexpr int kSlowFrames = 4;

}  // namespace

void Draft::update(const Stage& stage, bool is_moving, const Area& picture) {
  if (!is_software_ || !stage.has_spheres()) {
    slow_frames_ = 0;
  } else if (slow_frames_ < kSlowFrames) {  // from there on it stays, since drafts are quick
    slow_frames_ = stage.times().draw + stage.times().post > kSlowMs ? slow_frames_ + 1 : 0;
  }
  is_on_ = is_moving && slow_frames_ == kSlowFrames;
  if (!is_on_) return;
  ImGui::GetBackgroundDrawList()->AddText({picture.min.x + em(0.8F), picture.max.y - em(1.6F)}, colors::kDim,
                                          "Half resolution while it moves, since no GPU draws it");
}

Viewport Draft::begin(const Viewport& viewport) {
  if (!is_on_ || viewport.size.empty()) return viewport;
  const render::Size half{(viewport.size.width + 1) / 2, (viewport.size.height + 1) / 2};
  if (half != target_.size()) target_ = render::RenderTarget(half, GL_RGBA8);
  return {.framebuffer = target_.framebuffer(), .size = half};
}

void Draft::finish(const Viewport& viewport) const {
  if (!is_on_ || viewport.size.empty()) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target_.framebuffer());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, viewport.framebuffer);
  glBlitFramebuffer(0, 0, target_.size().width, target_.size().height, viewport.left, viewport.bottom,
                    viewport.left + viewport.size.width, viewport.bottom + viewport.size.height,
                    GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

}  // namespace mote::app
