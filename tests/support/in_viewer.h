// A fixture that drives the viewer offscreen, with mouse and keyboard events.
#pragma once

#include "app/view/viewer.h"
#include "tests/support/backends.h"
#include "tests/support/workspace.h"

namespace mote::test {

class InViewer : public OnBackend {
 protected:
  explicit InViewer(render::Size size) : screen_(app::open_offscreen(size)) {}

  void open_text(const std::string& text, const app::Viewer::Settings& settings,
                 const char* name = "s.toml") {
    viewer.emplace(app::SceneSource({.name = workspace.write(name, text), .settings = {}}), selected,
                   interop_.get(), *screen_, settings);
    frames(3);
  }

  void frames(int count) {
    for (int frame = 0; frame < count && screen_->next_frame(); ++frame) {
      viewer->draw(1.0 / 60);
      screen_->present();
    }
  }

  void point_at(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
    frames(1);
  }

  void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
    point_at(from);
    ImGui::GetIO().AddMouseButtonEvent(button, true);
    frames(1);
    point_at({(from.x + to.x) / 2, (from.y + to.y) / 2});
    point_at(to);
    ImGui::GetIO().AddMouseButtonEvent(button, false);
    frames(2);
  }

  void click(ImVec2 place, ImGuiMouseButton button = ImGuiMouseButton_Left) { drag(place, place, button); }

  void press(ImGuiKeyChord chord) {
    for (const bool down : {true, false}) {
      if ((chord & ImGuiMod_Ctrl) != 0) ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, down);
      if ((chord & ImGuiMod_Shift) != 0) ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, down);
      ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), down);
    }
    frames(3);
  }

  void type(const char* text, ImGuiKeyChord ending = ImGuiKey_Enter) {
    ImGui::GetIO().AddInputCharactersUTF8(text);
    frames(1);
    press(ending);
  }

  render::Image picture() { return render::read_image(screen_->framebuffer(), screen_->pixels()); }
  const app::Scene& running() { return viewer->scene().running(); }

  Workspace workspace;

 private:
  std::unique_ptr<app::Screen> screen_;
  std::unique_ptr<render::Interop> interop_ = render::make_cuda_interop();

 protected:
  std::optional<app::Viewer> viewer;
};

}  // namespace mote::test
