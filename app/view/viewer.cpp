#include "app/view/viewer.h"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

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

void Viewer::go_live() {
  catch_up_.waits = false;
  draft_.emplace();
  if (!backend_.is_cuda() && !classroom_) show_preview();
}

// A scene may start in full flow, and a CPU can take a second to work that out. A few particles, each
// brighter, stand in until then.
void Viewer::show_preview() {
  constexpr double kPreviewBytes = 30'000 * sim::kBytesPerSlot;
  const double share = kPreviewBytes / static_cast<double>(stage_.particle_bytes());
  if (share > 0.25 || stage_.has_spheres()) return;
  sim::World thinned = scene().running().world;
  sim::scale_particles(thinned, share);
  stage_.load(thinned);
  // The panel takes two frames to find its layout.
  for (int frame = 0; frame < 2 && screen_.next_frame(); ++frame) {
    draw(0);
    screen_.present();
  }
  stage_.load(scene().running().world);
}

bool Viewer::is_at_rest() const {
  constexpr double kSecondsToRest = 2;
  return playback_.paused && !classroom_ && !catch_up_.is_seeking() && seconds_unused_ > kSecondsToRest;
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
  classroom_.reset();  // first, since its lesson may still be using the back end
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
  if (draft_) {
    const bool is_moving =
        !playback_.paused || catch_up_.is_seeking() || ImGui::IsMouseDragging(ImGuiMouseButton_Left) ||
        ImGui::IsMouseDragging(ImGuiMouseButton_Right) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle);
    draft_->update(stage_, is_moving, picture);
  }
  ImGui::Render();
  screen_.set_title(document_.title() + (document_.history().has_unsaved_edits() ? "*" : "") + " - Mote");

  load_files(live.draft, document_.folder());
  live.apply(stage_.budget(), [this](const sim::World& world) { stage_.load(world); });
  const Scene& scene = live.running();

  clear_screen();
  const std::int64_t steps_per_second = scene.world.steps_per_second;
  const sim::Ticks time = catch_up_.work(stage_, playback_, steps_per_second, seconds_passed);
  const Viewport viewport = viewport_of(picture);
  stage_.draw(time, scene.camera.at(playback_.seconds()), scene.film,
              draft_ ? draft_->begin(viewport) : viewport);
  if (draft_) draft_->finish(viewport);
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
  const bool is_used = !ImGui::GetCurrentContext()->InputEventsTrail.empty() || ImGui::IsAnyItemActive();
  seconds_unused_ = is_used ? 0 : seconds_unused_ + seconds_passed;
  if (classroom_) {
    draw_classroom(seconds_passed);
  } else {
    draw_scene(seconds_passed);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, screen_.framebuffer());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace mote::app
