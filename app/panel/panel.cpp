#include "app/panel/panel.h"

#include <imgui_internal.h>

#include "app/edit/file_paths.h"
#include "app/panel/lessons_tab.h"
#include "app/panel/steering.h"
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

Panel::Panel(Tab first_tab, const layout::Request& header, bool gizmos, const Subject& subject)
    : subject_(subject),
      shown_(first_tab != Tab::none),
      tab_to_open_(first_tab),
      files_(subject.document, subject.playback),
      gizmos_(gizmos),
      scene_(subject.document, subject.playback, files_, selected_),
      layout_(*subject.selected.backend, header) {}

void Panel::draw_header() const {
  {
    const UseFont font(UseFont::bold, 1.5F);
    label("Mote", colors::kAccent);
    ImGui::SameLine();
    label(subject_.document.title());
    if (subject_.document.history().has_unsaved_edits()) {
      ImGui::SameLine(0, em(0.1F));
      label("*", colors::kAccent);
      tooltip("There are unsaved edits.");
    }
  }
  const std::string pace = subject_.playback.paused
                               ? "paused"
                               : fmt::format("{:.0f} frames a second", status_.frames_per_second());
  label(fmt::format("{} particles  ·  {}", fmt::group_digits(subject_.stage.last_count()), pace),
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
  if (const auto& problems = subject_.document.live().problems(); problems.empty()) {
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
  tab(Tab::scene, "Scene", [this] { scene_.draw(gizmos_.enabled); });
  tab(Tab::output, "Output", [this] {
    output_.follow_title(subject_.document.title());
    output_.draw(with_absolute_paths(subject_.document.live().running(), subject_.document.folder()),
                 subject_.playback.seconds());
    if (!subject_.document.live().problems().empty())
      paragraph("The scene has a problem, so a job would get its last good values.", colors::kBad);
  });
  tab(Tab::layout, "Layout",
      [this] { layout_.draw(subject_.stage, subject_.document.live().running().world); });
  tab(Tab::status, "Status", [this] { status_.draw(subject_.stage, subject_.selected); });
  tab(Tab::lessons, "Lessons", [this] { draw_lessons_tab(clicked_lesson_); });
  tab_to_open_.reset();
  ImGui::EndTabBar();
}

void Panel::take_keys() {
  if (ImGui::GetTopMostPopupModal() != nullptr) return;
  files_.take_keys();
  // A field that is being typed in takes Escape for itself.
  const int popups = ImGui::GetCurrentContext()->OpenPopupStack.Size;
  if (popups > 0 && ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !ImGui::IsAnyItemActive())
    ImGui::ClosePopupToLevel(popups - 1, true);
  if (ImGui::GetIO().WantCaptureKeyboard || gizmos_.is_dragging()) return;
  Transport::take_keys(subject_.playback, subject_.document.live().running().world.steps_per_second);
  scene_.take_keys();
  if (ImGui::IsKeyPressed(ImGuiKey_H, false)) shown_ = !shown_;
  if (ImGui::IsKeyPressed(ImGuiKey_G, false)) gizmos_.enabled = !gizmos_.enabled;
}

void Panel::take_mouse(const Area& picture) {
  if (picture.max.y <= picture.min.y) return;
  Document& document = subject_.document;
  const Moment now{subject_.playback.seconds(), subject_.playback.paused};
  const KeyedCamera& camera = document.live().running().camera;
  if (const KeyedCamera moved = steered(camera, now, picture.max.y, gizmos_.is_dragging()); moved != camera)
    document.steer(moved);
  // The picture is about to be drawn with the draft's camera, if that is valid.
  const KeyedCamera& seen = document.live().problems().empty() ? document.draft().camera : camera;
  gizmos_.update(document.draft(), selected_, now, {seen.at(now.seconds), picture}, shown_);
}

Area Panel::draw() {
  status_.record(subject_.stage);
  selected_ = nearest_thing(subject_.document.draft(), selected_);
  take_keys();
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
    transport_.draw(subject_.playback, subject_.document.live().running().world.steps_per_second);
    ImGui::End();
    picture.min.x += layout_.draw_sheet(picture.min, picture.max);
  }
  files_.draw(picture);
  selected_ = nearest_thing(subject_.document.draft(), selected_);
  take_mouse(picture);
  if (!ImGui::IsAnyItemActive() && !gizmos_.is_dragging()) subject_.document.finish_edit();
  return picture;
}

}  // namespace mote::app
