// A lesson's particles, live, as a picture inside the page.
#pragma once

#include <imgui.h>

#include "app/view/stage.h"
#include "render/render_target.h"

namespace mote::app {

class LessonPicture {
 public:
  LessonPicture(sim::Backend& backend, render::Interop* interop, const sim::World& world);

  // At the cursor.
  void draw(double seconds, ImVec2 size);
  [[nodiscard]] std::uint64_t count_alive() { return target_.size().empty() ? 0 : stage_.count_alive(); }

 private:
  Stage stage_;
  std::int64_t steps_per_second_;
  render::RenderTarget target_;
};

}  // namespace mote::app
