#include "app/view/viewer.h"

#include <imgui_impl_opengl3.h>

#include "app/assets/load_files.h"
#include "app/panel/theme.h"

namespace mote::app {

Viewer::Viewer(const Document::Origin& scene, const sim::SelectedBackend& selected, render::Interop* interop,
               Screen& screen, const Settings& settings)
    : screen_(screen),
      backend_(*selected.backend),
      interop_(interop),
      stage_(*selected.backend, interop),
      document_(scene, stage_.budget()),
      panel_(settings.tab, settings.header, settings.gizmos, {document_, playback_, stage_, selected}),
      interface_scale_(settings.interface_scale) {
  stage_.load(document_.live().running().world);
}

void Viewer::drop(const std::filesystem::path& file) {
  classroom_.reset();
  panel_.drop(file);
}

void Viewer::ask_to_close() {
  classroom_.reset();
  panel_.ask_to_close();
}

// The panel is laid out in window units, from the top. On a HiDPI screen those are not pixels.
Viewport Viewer::viewport_of(const Area& picture) const {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto left = static_cast<int>(picture.min.x * scale.x);
  const auto height = std::min(static_cast<int>(std::ceil(picture.max.y * scale.y)), screen_.pixels().height);
  return {
      screen_.framebuffer(), left, screen_.pixels().height - height, {screen_.pixels().width - left, height}};
}

void Viewer::open_lesson(const Classroom::Opening& opening) {
  classroom_ = std::make_unique<Classroom>(backend_, interop_, opening);
}

void Viewer::clear_screen() const {
  glBindFramebuffer(GL_FRAMEBUFFER, screen_.framebuffer());
  const ImVec4 backdrop = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Viewer::draw_scene(double seconds_passed) {
  LiveScene& live = document_.live();
  document_.watch_files(seconds_passed);
  if (!catch_up_.is_seeking()) playback_.play(seconds_passed, live.running().world.steps_per_second);
  const Area picture = panel_.draw();
  catch_up_.draw(picture.min, picture.max, playback_);
  ImGui::Render();
  screen_.set_title(document_.title() + (document_.history().has_unsaved_edits() ? "*" : "") + " - Mote");

  load_files(live.draft, document_.folder());
  live.apply(stage_.budget(), [this](const sim::World& world) { stage_.load(world); });
  const Scene& scene = live.running();

  clear_screen();
  const std::int64_t steps_per_second = scene.world.steps_per_second;
  const sim::Ticks time = catch_up_.work(stage_, playback_, steps_per_second, seconds_passed);
  stage_.draw(time, scene.camera.at(playback_.seconds()), scene.film, viewport_of(picture));
}

void Viewer::draw_classroom(double seconds_passed) {
  classroom_->draw(seconds_passed);
  ImGui::Render();
  clear_screen();
}

void Viewer::draw(double seconds_passed) {
  if (screen_.pixels().empty()) return;
  // Between frames, since a frame's drawing refers to the classroom's textures.
  if (classroom_ && classroom_->is_dismissed()) classroom_.reset();
  if (const std::string lesson = panel_.take_lesson(); !lesson.empty()) open_lesson({lesson});

  for (const std::filesystem::path& file : screen_.take_dropped_files()) drop(file);

  float scale = interface_scale_ * screen_.interface_scale();
  if (classroom_) scale = std::max(scale, Classroom::scale_to_fill(ImGui::GetIO().DisplaySize));
  if (std::exchange(theme_scale_, scale) != scale) apply_theme(scale);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  if (classroom_) {
    draw_classroom(seconds_passed);
  } else {
    draw_scene(seconds_passed);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, screen_.framebuffer());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace mote::app
