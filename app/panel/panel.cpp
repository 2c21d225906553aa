#include "app/panel/panel.h"

#include "app/panel/lessons_tab.h"
#include "app/panel/scene_tab.h"
#include "app/panel/theme.h"

namespace mote::app {
namespace {

constexpr float kSideEms = 26;
constexpr float kLeastPictureEms = 4;  // with less room, the panel gives way

// The viewer clears the screen to the panel's colour, which is far cheaper in software GL than a filled
// window.
void begin_fixed(const char* id, const Area& area) {
  ImGui::SetNextWindowPos(area.min);
  ImGui::SetNextWindowSize({area.max.x - area.min.x, area.max.y - area.min.y});
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

}  // namespace

Panel::Panel(std::string title, Tab first_tab, const layout::Request& header, const Subject& subject)
    : title_(std::move(title)),
      subject_(subject),
      shown_(first_tab != Tab::none),
      tab_to_open_(first_tab),
      layout_(*subject.selected.backend, header) {}

void Panel::draw_header() const {
  {
    const UseFont font(UseFont::bold, 1.5F);
    label("Mote", colors::kAccent);
    ImGui::SameLine();
    label(title_);
  }
  label(fmt::format("{} particles  ·  {:.0f} frames a second", grouped(subject_.stage.last_count()),
                    status_.frames_per_second()),
        colors::kDim);
  ImGui::Dummy({0, em(0.1F)});

  const auto& [backend, why_not_cuda] = subject_.selected;
  if (subject_.stage.buffers().uses_interop()) {
    pill("CUDA interop", colors::kGood);
  } else {
    pill(backend->is_cuda() ? "CUDA, copying" : "CPU", colors::kAccent);
  }
  tooltip(backend->device_name(),
          backend->is_cuda() ? "Interop is " + subject_.stage.buffers().describe_path() : why_not_cuda);
  ImGui::SameLine();
  layout_.draw_verdict(subject_.stage);
  ImGui::SameLine();
  if (const auto& problems = subject_.scene.problems(); problems.empty()) {
    pill("scene valid", colors::kGood);
    tooltip("Every parameter is checked in every frame.");
  } else {
    pill(fmt::format("{} problem{}", problems.size(), problems.size() == 1 ? "" : "s"), colors::kBad);
    tooltip(fmt::format("{}: {}", problems.front().key, problems.front().reason),
            "The last good values keep running.");
  }
  ImGui::Dummy({0, em(0.3F)});
}

void Panel::draw_tabs() {
  if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_DrawSelectedOverline)) return;
  const auto tab = [this](Tab which, const char* name, auto draw_contents) {
    ImGui::SetNextItemWidth(em(4.5F));
    if (!ImGui::BeginTabItem(name, nullptr, tab_to_open_ == which ? ImGuiTabItemFlags_SetSelected : 0))
      return;
    ImGui::Dummy({0, em(0.2F)});
    if (ImGui::BeginChild("contents", {}, 0, ImGuiWindowFlags_NoBackground)) draw_contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  tab(Tab::scene, "Scene", [this] { draw_scene_tab(subject_.scene); });
  tab(Tab::output, "Output", [this] { output_.draw(subject_.scene.running(), subject_.playback.seconds()); });
  tab(Tab::layout, "Layout", [this] { layout_.draw(subject_.stage, subject_.scene.running().world); });
  tab(Tab::status, "Status", [this] { status_.draw(subject_.stage, subject_.selected); });
  tab(Tab::lessons, "Lessons", [this] { draw_lessons_tab(clicked_lesson_); });
  tab_to_open_.reset();
  ImGui::EndTabBar();
}

void Panel::steer_camera(const Area& picture) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || picture.max.y <= 0) return;
  render::Camera camera = subject_.scene.running().camera;
  const ImVec2 drag{io.MouseDelta.x / picture.max.y, io.MouseDelta.y / picture.max.y};
  const auto is_dragging = [&io](ImGuiMouseButton button) {
    return io.MouseDown[button] && !io.MouseClicked[button];
  };
  if (is_dragging(ImGuiMouseButton_Right) || is_dragging(ImGuiMouseButton_Middle) ||
      (is_dragging(ImGuiMouseButton_Left) && io.KeyShift)) {
    camera.pan(drag.x, drag.y);
  } else if (is_dragging(ImGuiMouseButton_Left)) {
    camera.orbit(drag.x, drag.y);
  }
  camera.zoom(io.MouseWheel);
  if (const render::Camera& before = subject_.scene.running().camera; camera != before)
    static_cast<render::Camera&>(subject_.scene.draft.camera) = camera;
}

Area Panel::draw() {
  status_.record(subject_.stage);
  const std::int64_t steps_per_second = subject_.scene.running().world.steps_per_second;
  if (!ImGui::GetIO().WantCaptureKeyboard) {
    Transport::take_keys(subject_.playback, steps_per_second);
    if (ImGui::IsKeyPressed(ImGuiKey_H, false)) shown_ = !shown_;
  }
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  Area picture{{0, 0}, screen};
  if (shown_ && screen.x > em(kSideEms + kLeastPictureEms) && screen.y > em(2 * kLeastPictureEms)) {
    picture.min.x = em(kSideEms);
    picture.max.y -= ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    begin_fixed("side", {{0, 0}, {picture.min.x, screen.y}});
    draw_header();
    draw_tabs();
    ImGui::End();
    begin_fixed("transport", {{picture.min.x, picture.max.y}, screen});
    transport_.draw(subject_.playback, steps_per_second);
    ImGui::End();
    picture.min.x += layout_.draw_sheet(picture.min, picture.max);
  }
  steer_camera(picture);
  return picture;
}

}  // namespace mote::app
