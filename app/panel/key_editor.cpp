#include "app/panel/key_editor.h"

#include <implot.h>

#include <cfloat>

#include "app/edit/keys.h"
#include "app/panel/key_graph.h"
#include "app/panel/widgets.h"

namespace mote::app {
namespace {

using sim::Limits;

constexpr float kEditorEms = 26;
constexpr float kCaptionEms = 7;
constexpr double kStepsAcross = 100;  // a dragged key lands on at least this many

void draw_diamond(ImVec2 centre, float radius, ImU32 color, bool filled) {
  if (filled) return ImGui::GetWindowDrawList()->AddNgonFilled(centre, radius, color, 4);
  ImGui::GetWindowDrawList()->AddNgon(centre, radius, color, 4, em(1) / 12);
}

double snapped(double value, Limits view, Limits allowed) {
  return std::clamp(rounded(value, (view.high - view.low) / kStepsAcross), allowed.low, allowed.high);
}

// A key stays between its neighbours.
Limits room_for(const std::vector<float>& times, std::size_t key, Limits allowed) {
  return {key > 0 ? times[key - 1] : allowed.low, key + 1 < times.size() ? times[key + 1] : allowed.high};
}

// Returns whether the mouse is on the key.
template <class Value>
bool drag_key(sim::Curve<Value>& keys, std::size_t key, bool is_selected, Limits times, Limits values) {
  const ImPlotRect view = ImPlot::GetPlotLimits();
  const auto channels = channels_of(keys.values[key]);
  bool is_touched = false;
  for (std::size_t channel = 0; channel < std::max<std::size_t>(channels.size(), 1); ++channel) {
    double time = keys.times[key];
    double value = channels.empty() ? 0 : *channels.at(channel);
    const ImU32 color = is_selected        ? colors::kText
                        : channels.empty() ? colors::kDim
                                           : color_of_channel(channel, channels.size());
    bool hovered = false;
    bool held = false;
    if (ImPlot::DragPoint(static_cast<int>(key * 3 + channel), &time, &value,
                          ImGui::ColorConvertU32ToFloat4(color), em(kIsColor<Value> ? 0.5F : 0.35F),
                          ImPlotDragToolFlags_Delayed, nullptr, &hovered, &held)) {
      // A click that only selects must not round the key.
      if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return true;
      keys.times[key] =
          static_cast<float>(snapped(time, {view.X.Min, view.X.Max}, room_for(keys.times, key, times)));
      if (!channels.empty()) *channels.at(channel) = snapped(value, {view.Y.Min, view.Y.Max}, values);
    }
    is_touched = is_touched || hovered || held;
  }
  if constexpr (kIsColor<Value>)
    ImGui::GetWindowDrawList()->AddCircleFilled(ImPlot::PlotToPixels(keys.times[key], 0), em(0.35F),
                                                packed(keys.values[key]));
  return is_touched;
}

void set_up_axes(const KeyExtent& extent, bool has_values, const char* time_format) {
  constexpr ImPlotAxisFlags kPlain =
      ImPlotAxisFlags_NoTickMarks | ImPlotAxisFlags_Lock | ImPlotAxisFlags_NoHighlight;
  ImPlot::SetupAxes(nullptr, nullptr, kPlain, has_values ? kPlain : kPlain | ImPlotAxisFlags_NoDecorations);
  ImPlot::SetupAxisFormat(ImAxis_X1, time_format);
  const double across = (extent.time.high - extent.time.low) * 0.04;
  const double up = (extent.value.high - extent.value.low) * (has_values ? 0.15 : 0.2);
  // The axes hold still during a drag, or the key would chase the mouse for ever.
  const bool follows = !ImGui::IsMouseDown(ImGuiMouseButton_Left) || ImGui::IsWindowAppearing();
  ImPlot::SetupAxesLimits(extent.time.low - across, extent.time.high + across, extent.value.low - up,
                          extent.value.high + up, follows ? ImPlotCond_Always : ImPlotCond_Once);
}

template <class Keys>
void plot_keys(Keys& keys, const sim::Param& param, Limits times, std::size_t& selected) {
  using Value = decltype(keys.at(0));
  if (!ImPlot::BeginPlot("##keys", {-1, em(kIsColor<Value> ? 6 : 12)}, ImPlotFlags_CanvasOnly)) return;
  const KeyExtent extent = extent_of(keys);
  set_up_axes(extent, !kIsColor<Value>, times.high > 1 ? "%g s" : "%g");
  ImPlot::PushPlotClipRect();
  draw_graph(keys, extent,
             {ImPlot::PlotToPixels(extent.time.low, extent.value.high),
              ImPlot::PlotToPixels(extent.time.high, extent.value.low)});
  ImPlot::PopPlotClipRect();

  std::optional<std::size_t> touched;
  for (std::size_t key = 0; key < keys.times.size(); ++key) {
    if (drag_key<Value>(keys, key, key == selected, times, param.valid)) touched = key;
  }
  if (touched && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) selected = *touched;
  if (touched && ImGui::IsMouseClicked(ImGuiMouseButton_Right) && keys.times.size() > 1)
    erase_key(keys, *touched);
  if (!touched && ImPlot::IsPlotHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
      keys.times.size() < sim::kMaxCurveKeys) {
    const ImPlotPoint mouse = ImPlot::GetPlotMousePos();
    const auto time = static_cast<float>(snapped(mouse.x, extent.time, times));
    Value value = keys.at(time);
    if constexpr (std::is_arithmetic_v<Value>) value = snapped(mouse.y, extent.value, param.valid);
    selected = insert_key<Value>(keys, time, value);
  }
  ImPlot::EndPlot();
}

template <class Keys>
void edit_keys(Keys& keys, const sim::Param& param, Limits times) {
  {
    const UseFont font(UseFont::bold);
    label(param.key);
  }
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  auto selected = static_cast<std::size_t>(storage.GetInt(ImGui::GetID("selected")));
  plot_keys(keys, param, times, selected);
  selected = std::min(selected, keys.times.size() - 1);
  storage.SetInt(ImGui::GetID("selected"), static_cast<int>(selected));
  paragraph("Drag a key, double-click to add one, right-click to remove it.");

  caption(times.high > 1 ? "time" : "place", kCaptionEms);
  const Limits room = room_for(keys.times, selected, times);
  float time = keys.times[selected];
  ImGui::PushID("time");
  edit(time, {.valid = room, .slider = extent_of(keys).time});
  ImGui::PopID();
  if (time >= room.low && time <= room.high) keys.times[selected] = time;
  caption("value", kCaptionEms);
  edit(keys.values[selected], param);
}

// Returns whether the editor is open. If so, end it with ImGui::EndPopup().
template <class Keys>
bool strip(const Keys& keys, float height, std::optional<double> playhead = {}) {
  if (ImGui::Button("##strip", {-FLT_MIN, height})) ImGui::OpenPopup("keys");
  const float inset = em(0.25F);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const Area area{{min.x + inset, min.y + inset}, {max.x - inset, max.y - inset}};
  const KeyExtent extent = extent_of(keys);
  draw_graph(keys, extent, area);
  if (playhead) {
    for (const float time : keys.times)
      draw_diamond({place_in(area, extent, time, 0).x, (min.y + max.y) / 2}, em(0.3F), colors::kText, true);
    const float x = std::min(place_in(area, extent, *playhead, 0).x, area.max.x);
    ImGui::GetWindowDrawList()->AddLine({x, min.y}, {x, max.y}, colors::kAccent);
  }
  // Beside the panel and low down, where it hides none of the form and little of the picture.
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({std::min(max.x + em(2), screen.x - em(kEditorEms)), screen.y - em(4)},
                          ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSize({em(kEditorEms), 0});
  return ImGui::BeginPopup("keys");
}

template <class Value>
void edit_curve(sim::Curve<Value>& curve, const sim::Param& param) {
  if (!strip(curve, 0)) return;
  edit_keys(curve, param, {0, 1});
  ImGui::EndPopup();
}

}  // namespace

void edit(sim::Curve<float>& curve, const sim::Param& param) { edit_curve(curve, param); }
void edit(sim::Curve<sim::Color>& curve, const sim::Param& param) { edit_curve(curve, param); }

template <class Value>
void key_button(sim::Animated<Value>& setting, double seconds) {
  if (ImGui::InvisibleButton("##key", {em(kKeyButtonEms), ImGui::GetFrameHeight()}))
    toggle_key(setting, seconds);
  const bool is_keyed = key_at(setting, seconds).has_value();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImU32 idle = setting.is_still() ? colors::faded(colors::kDim, 130) : colors::kAccent;
  draw_diamond({(min.x + max.x) / 2, (min.y + max.y) / 2}, em(0.35F),
               ImGui::IsItemHovered() ? colors::kText : idle, is_keyed);
  tooltip(is_keyed ? "Removes the key at this time." : "Adds a key at this time.",
          "To animate: add a key, pause at another time, and change the value.");
}

template <class Value>
void edit(sim::Animated<Value>& setting, const sim::Param& param, Playback& playback) {
  if (setting.is_still()) return edit(setting.value, param);
  const Value before = setting.at(playback.seconds());
  Value value = before;
  ImGui::BeginGroup();
  edit(value, param);
  ImGui::EndGroup();
  // A number cannot be set while it runs away under the mouse.
  if (ImGui::IsItemActive()) playback.paused = true;
  if (ImGui::IsItemEdited() && value != before) set_now(setting, {playback.seconds(), true}, value);

  if (!strip(setting, em(1.6F), key_time(setting, playback.seconds()))) return;
  edit_keys(setting, param, {-sim::kMaxSeconds, sim::kMaxSeconds});
  caption("interpolation", kCaptionEms);
  setting.interpolation = static_cast<sim::Interpolation>(
      choose(names_of(setting.interpolation), static_cast<std::size_t>(setting.interpolation), em(6)));
  ImGui::SameLine();
  ImGui::Checkbox("loop", &setting.loop);
  ImGui::SameLine();
  if (ImGui::Button("Remove all keys", {-FLT_MIN, 0})) {
    setting = before;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

template void key_button(sim::Animated<float>&, double);
template void key_button(sim::Animated<double>&, double);
template void key_button(sim::Animated<sim::Vec3>&, double);
template void edit(sim::Animated<float>&, const sim::Param&, Playback&);
template void edit(sim::Animated<double>&, const sim::Param&, Playback&);
template void edit(sim::Animated<sim::Vec3>&, const sim::Param&, Playback&);

}  // namespace mote::app
