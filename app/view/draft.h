// Where OpenGL runs on the CPU, spheres cost by the pixel. If that is too slow, the window draws them at half
// the resolution for as long as the picture moves.
#pragma once

#include "app/panel/theme.h"
#include "app/view/stage.h"

namespace mote::app {

class Draft {
 public:
  // Decides for this frame, and says so over the picture. Call it before ImGui::Render().
  void update(const Stage& stage, bool is_moving, const Area& picture);

  // Where to draw what is meant for `viewport`. Then call finish().
  [[nodiscard]] Viewport begin(const Viewport& viewport);
  void finish(const Viewport& viewport) const;

 private:
  bool is_software_ = render::describe_gl().starts_with("llvmpipe");
  int slow_frames_ = 0;  // in a row
  bool is_on_ = false;
  render::RenderTarget target_;
};

}  // namespace mote::app
