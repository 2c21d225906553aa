#include "app/panel/transport.h"

#include <fmt/format.h>

#include <cfloat>

#include "app/panel/theme.h"

namespace mote::app {
namespace {

constexpr double kShortestSpan = 10;  // seconds

enum class Icon : std::uint8_t { restart, play, pause, step };

bool icon_button(const char* id, Icon icon, const char* help, const char* key) {
  const bool pressed = ImGui::Button(id, {em(2.2F), 0});
  tooltip(help, key);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const auto at = [&](float x, float y) {
    return ImVec2{(min.x + max.x) / 2 + x * em(0.35F), (min.y + max.y) / 2 + y * em(0.35F)};
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto bar = [&](float left, float right) {
    canvas.AddRectFilled(at(left, -1), at(right, 1), colors::kText);
  };
  switch (icon) {
    case Icon::restart:
      bar(-1, -0.6F);
      canvas.AddTriangleFilled(at(1, -1), at(1, 1), at(-0.6F, 0), colors::kText);
      break;
    case Icon::play:
      canvas.AddTriangleFilled(at(-0.7F, -1), at(1, 0), at(-0.7F, 1), colors::kAccent);
      break;
    case Icon::pause:
      bar(-0.9F, -0.3F);
      bar(0.3F, 0.9F);
      break;
    case Icon::step:
      canvas.AddTriangleFilled(at(-1, -1), at(0.6F, 0), at(-1, 1), colors::kText);
      bar(0.6F, 1);
      break;
  }
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  return pressed;
}

void single_step(Playback& playback, std::int64_t steps, std::int64_t steps_per_second) {
  playback.paused = true;
  playback.step(steps, steps_per_second);
}

}  // namespace

void Transport::take_keys(Playback& playback, std::int64_t steps_per_second) {
  if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) playback.paused = !playback.paused;
  if (ImGui::IsKeyPressed(ImGuiKey_Home) || ImGui::IsKeyPressed(ImGuiKey_R)) playback.seek(0);
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) single_step(playback, 1, steps_per_second);
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) single_step(playback, -1, steps_per_second);
}

void Transport::draw_slider(Playback& playback, std::int64_t steps_per_second) {
  double seconds = playback.seconds();
  constexpr double kStart = 0;
  const std::string span = fmt::format("{:.0f} s", span_seconds_);
  ImGui::SetNextItemWidth(-ImGui::CalcTextSize(span.c_str()).x - ImGui::GetStyle().ItemSpacing.x);
  ImGui::SliderScalar("##slider", ImGuiDataType_Double, &seconds, &kStart, &span_seconds_, "",
                      ImGuiSliderFlags_NoInput);
  if (ImGui::IsItemActive()) {
    playback.seek(seconds);
    playback.step(0, steps_per_second);
  } else {
    // The span doubles as time passes it, but not under the mouse, which would chase it for ever.
    span_seconds_ = kShortestSpan * std::exp2(std::ceil(std::log2(std::max(seconds / kShortestSpan, 1.0))));
  }
  ImGui::SameLine();
  label(span, colors::kDim);
}

void Transport::draw(Playback& playback, std::int64_t steps_per_second) {
  if (icon_button("##restart", Icon::restart, "Back to the start", "Home")) playback.seek(0);
  if (icon_button("##play", playback.paused ? Icon::play : Icon::pause, "Play or pause", "Space"))
    playback.paused = !playback.paused;
  if (icon_button("##step", Icon::step, "One step forward", "Right arrow; left goes back"))
    single_step(playback, 1, steps_per_second);

  double seconds = playback.seconds();
  {
    const UseFont font(UseFont::mono);
    ImGui::SetNextItemWidth(em(7));
    if (ImGui::DragScalar("##time", ImGuiDataType_Double, &seconds, 0.01F, nullptr, nullptr, "%.2f s"))
      playback.seek(seconds);
  }
  tooltip("Click to type a time. Any moment is exactly what playing to it would give.");
  ImGui::SameLine();
  draw_slider(playback, steps_per_second);
}

}  // namespace mote::app
