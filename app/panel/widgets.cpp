#include "app/panel/widgets.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>

#include "app/panel/theme.h"

namespace mote::app {
namespace {

constexpr double kPixelsAcrossSlider = 300;
constexpr double kWideSlider = 1000;  // from here up, a drag multiplies instead of adding
constexpr int kCurvePieces = 48;

template <class Number>
constexpr ImGuiDataType kDataType = std::is_same_v<Number, float>    ? ImGuiDataType_Float
                                    : std::is_same_v<Number, double> ? ImGuiDataType_Double
                                                                     : ImGuiDataType_S64;

// A line under the last item, which shows where its value lies in the usual range.
void draw_level(double value, sim::Limits slider) {
  const double share = slider.high >= kWideSlider ? std::log1p(value) / std::log1p(slider.high)
                                                  : (value - slider.low) / (slider.high - slider.low);
  if (!(share > 0)) return;
  const float left = ImGui::GetItemRectMin().x + em(0.2F);
  const ImVec2 end = ImGui::GetItemRectMax();
  const float right = std::lerp(left, end.x - em(0.2F), static_cast<float>(std::min(share, 1.0)));
  ImGui::GetWindowDrawList()->AddRectFilled({left, end.y - em(0.13F)}, {right, end.y},
                                            colors::faded(colors::kAccent, 190));
}

template <class Number>
void drag(const char* id, Number& value, const sim::Param& param, float width) {
  const double size = std::abs(static_cast<double>(value));
  const double reach =
      param.slider.high >= kWideSlider ? std::max(size, 10.0) * 3 : param.slider.high - param.slider.low;
  const auto low = static_cast<Number>(param.valid.low);
  const auto high = static_cast<Number>(param.valid.high);
  const char* format = std::is_integral_v<Number> ? "%lld" : size >= 1000 ? "%.0f" : "%.4g";
  ImGui::SetNextItemWidth(width);
  ImGui::DragScalar(id, kDataType<Number>, &value, static_cast<float>(reach / kPixelsAcrossSlider), &low,
                    &high, format);
}

template <class Number>
void edit_number(Number& value, const sim::Param& param, const char* id = "##value", float width = -FLT_MIN) {
  drag(id, value, param, width);
  draw_level(static_cast<double>(value), param.slider);
}

float part_width(float parts) {
  return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemInnerSpacing.x * (parts - 1)) /
                    parts);
}

void next_part() { ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x); }

ImU32 packed(sim::Color color) { return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1}); }

void preview(const sim::Curve<sim::Color>& curve, ImVec2 min, ImVec2 max) {
  for (int piece = 0; piece < kCurvePieces; ++piece) {
    const float from = static_cast<float>(piece) / kCurvePieces;
    const float to = static_cast<float>(piece + 1) / kCurvePieces;
    const ImU32 left = packed(curve.at(from));
    const ImU32 right = packed(curve.at(to));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({std::lerp(min.x, max.x, from), min.y},
                                                        {std::lerp(min.x, max.x, to), max.y}, left, right,
                                                        right, left);
  }
}

void preview(const sim::Curve<float>& curve, ImVec2 min, ImVec2 max) {
  const float top = std::max(std::ranges::max(curve.values), 1.0F);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int piece = 0; piece <= kCurvePieces; ++piece) {
    const float life = static_cast<float>(piece) / kCurvePieces;
    const float share = sim::lesser(sim::greater(curve.at(life) / top, 0), 1);
    canvas.PathLineTo({std::lerp(min.x, max.x, life), std::lerp(max.y, min.y, share)});
  }
  canvas.PathStroke(colors::kAccent, 0, em(1) / 10);
}

template <class Value>
void edit_keys(sim::Curve<Value>& curve, const sim::Param& param) {
  label("Each key is a point in life, from 0 to 1, and a value.", colors::kDim);
  for (std::size_t key = 0; key < curve.times.size(); ++key) {
    ImGui::PushID(static_cast<int>(key));
    const auto at = static_cast<std::ptrdiff_t>(key);
    ImGui::BeginDisabled(curve.times.size() == 1);
    const bool remove = ImGui::Button("Remove");
    ImGui::EndDisabled();
    next_part();
    const bool add = ImGui::Button("Add");
    next_part();
    edit_number(curve.times[key], {.valid = {0, 1}, .slider = {0, 1}}, "##time", em(5));
    next_part();
    edit(curve.values[key], param);
    if (remove) {
      curve.times.erase(curve.times.begin() + at);
      curve.values.erase(curve.values.begin() + at);
    } else if (add) {
      const float time = key + 1 < curve.times.size() ? (curve.times[key] + curve.times[key + 1]) / 2 : 1;
      curve.values.insert(curve.values.begin() + at + 1, curve.at(time));
      curve.times.insert(curve.times.begin() + at + 1, time);
    }
    ImGui::PopID();
  }
}

template <class Value>
void edit_curve(sim::Curve<Value>& curve, const sim::Param& param) {
  if (ImGui::Button("##curve", {-FLT_MIN, 0})) ImGui::OpenPopup("keys");
  const float inset = em(0.25F);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  preview(curve, {min.x + inset, min.y + inset}, {max.x - inset, max.y - inset});
  ImGui::SetNextWindowSize({em(24), 0});
  if (ImGui::BeginPopup("keys")) {
    edit_keys(curve, param);
    ImGui::EndPopup();
  }
}

}  // namespace

void edit(float& value, const sim::Param& param) { edit_number(value, param); }
void edit(double& value, const sim::Param& param) { edit_number(value, param); }
void edit(std::int64_t& value, const sim::Param& param) { edit_number(value, param); }

void edit(sim::Vec3& vector, const sim::Param& param) {
  const float width = part_width(3);
  drag("##x", vector.x, param, width);
  next_part();
  drag("##y", vector.y, param, width);
  next_part();
  drag("##z", vector.z, param, -FLT_MIN);
}

void edit(sim::Range& range, const sim::Param& param) {
  edit_number(range.low, param, "##low", part_width(2));
  next_part();
  edit_number(range.high, param, "##high");
}

void edit(sim::Color& color, const sim::Param& /*param*/) {
  std::array channels{color.r, color.g, color.b};
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::ColorEdit3("##color", channels.data(),
                        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoTooltip)) {
    color = {channels[0], channels[1], channels[2]};
  }
}

void edit(std::string& text, const sim::Param& /*param*/) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputText("##text", &text);
}

void edit(bool& flag, const sim::Param& /*param*/) { ImGui::Checkbox("##flag", &flag); }

void edit(sim::Curve<float>& curve, const sim::Param& param) { edit_curve(curve, param); }
void edit(sim::Curve<sim::Color>& curve, const sim::Param& param) { edit_curve(curve, param); }

std::size_t choose(std::span<const char* const> names, std::size_t chosen, float width) {
  int index = static_cast<int>(chosen);
  ImGui::SetNextItemWidth(width);
  ImGui::Combo("##choice", &index, names.data(), static_cast<int>(names.size()));
  return static_cast<std::size_t>(index);
}

}  // namespace mote::app
