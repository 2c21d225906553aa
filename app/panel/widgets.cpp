#include "app/panel/widgets.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "app/panel/theme.h"
#include "sim/emitter.h"

namespace mote::app {
namespace {

constexpr double kPixelsAcrossSlider = 300;
constexpr double kWideSlider = 1000;  // from here up, a drag multiplies instead of adding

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
const char* format_of(Number value, const sim::Param& param) {
  if constexpr (std::is_integral_v<Number>) return "%lld";
  const double size = std::abs(static_cast<double>(value));
  if (std::is_same_v<Number, double> && size == sim::kMaxSeconds && size == param.valid.high) return "never";
  return size >= 1000 ? "%.0f" : "%.4g";
}

template <class Number>
void drag(const char* id, Number& value, const sim::Param& param, float width, const char* format = nullptr) {
  const double size = std::abs(static_cast<double>(value));
  const double reach =
      param.slider.high >= kWideSlider ? std::max(size, 10.0) * 3 : param.slider.high - param.slider.low;
  const auto low = static_cast<Number>(param.valid.low);
  const auto high = static_cast<Number>(param.valid.high);
  ImGui::SetNextItemWidth(width);
  ImGui::DragScalar(id, kDataType<Number>, &value, static_cast<float>(reach / kPixelsAcrossSlider), &low,
                    &high, format != nullptr ? format : format_of(value, param));
}

template <class Number>
void edit_number(Number& value, const sim::Param& param, const char* id = "##value", float width = -FLT_MIN) {
  drag(id, value, param, width);
  draw_level(static_cast<double>(value), param.slider);
}

bool is_being_dragged() { return ImGui::IsItemEdited() && ImGui::IsMouseDown(ImGuiMouseButton_Left); }

// In whole levels, so that a file gets "#rrggbb".
void edit_color(sim::Color& color, ImGuiColorEditFlags flags) {
  std::array channels{color.r, color.g, color.b};
  if (!ImGui::ColorEdit3("##color", channels.data(),
                         flags | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions))
    return;
  for (float& channel : channels) channel = std::round(channel * 255) / 255;
  color = {channels[0], channels[1], channels[2]};
}

}  // namespace

float part_width(float parts) {
  return std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemInnerSpacing.x * (parts - 1)) /
                    parts);
}

void next_part() { ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x); }

void edit(float& value, const sim::Param& param) { edit_number(value, param); }
void edit(double& value, const sim::Param& param) { edit_number(value, param); }

// As a double where that is exact, since a field for integers would read "2e7" as 2.
void edit(std::int64_t& value, const sim::Param& param) {
  constexpr double kLargestExact = 0x1p53;
  if (param.valid.high > kLargestExact) return edit_number(value, param);
  auto number = static_cast<double>(value);
  drag("##value", number, param, -FLT_MIN, "%.0f");
  draw_level(number, param.slider);
  if (!std::isnan(number)) value = std::llround(std::clamp(number, -kLargestExact, kLargestExact));
}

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
  // One end that is dragged past the other takes it along.
  if (is_being_dragged()) range.high = std::max(range.high, range.low);
  next_part();
  edit_number(range.high, param, "##high");
  if (is_being_dragged()) range.low = std::min(range.low, range.high);
}

void edit(sim::Color& color, const sim::Param& /*param*/) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  edit_color(color, ImGuiColorEditFlags_DisplayHex);
}

void edit(sim::Values<sim::Color>& palette, const sim::Param& /*param*/) {
  std::vector<sim::Color>& items = palette.items;
  const auto next_swatch = [] {
    next_part();
    if (ImGui::GetContentRegionAvail().x < ImGui::GetFrameHeight()) ImGui::NewLine();
  };
  for (std::size_t index = 0; index < items.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    edit_color(items[index], ImGuiColorEditFlags_NoInputs);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    ImGui::PopID();
    next_swatch();
  }
  if (ImGui::Button("+", {ImGui::GetFrameHeight(), 0}))
    items.push_back(items.empty() ? sim::Color{} : items.back());
  tooltip("Adds a colour.", "Right-click one to remove it.");
}

bool edit_when_done(std::string& text, const char* hint, float width) {
  std::string typed = text;
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint("##text", hint, &typed);
  return ImGui::IsItemDeactivatedAfterEdit() && std::exchange(text, typed) != typed;
}

bool text_item(const std::string& text, bool selected, ImGuiSelectableFlags flags) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(text.c_str());
  const bool clicked = ImGui::Selectable("##item", selected, flags);
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(corner, selected ? colors::kAccent : colors::kText, text.c_str());
  return clicked;
}

void edit(std::string& text, const sim::Param& /*param*/) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputText("##text", &text);
}

void edit(bool& flag, const sim::Param& /*param*/) { ImGui::Checkbox("##flag", &flag); }

std::size_t choose(std::span<const char* const> names, std::size_t chosen, float width) {
  int index = static_cast<int>(chosen);
  ImGui::SetNextItemWidth(width);
  const auto count = static_cast<int>(names.size());
  ImGui::Combo("##choice", &index, names.data(), count, count);  // with no scrolling, which would hide some
  return static_cast<std::size_t>(index);
}

}  // namespace mote::app
