#include "app/panel/lesson_exhibit.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "app/lessons/decoder.h"
#include "app/panel/theme.h"
#include "sim/error.h"

namespace mote::app {
namespace {

using lessons::Exhibit;
using lessons::Outcome;
using lessons::Variant;

// Calls draw(variant, width) for each, side by side.
void side_by_side(auto draw) {
  const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  draw(Variant::broken, std::max(width, 1.0F));
  ImGui::SameLine();
  draw(Variant::fixed, std::max(width, 1.0F));
}

void draw_nothing_ran(const Outcome& outcome) {
  const UseFont font(UseFont::regular, 1.2F);
  paragraph(fmt::format("{}: {}", name_of(outcome.source), outcome.detail),
            outcome.source == lessons::Source::failed ? colors::kBad : colors::kAccent);
}

void draw_speeds(const Outcome& outcome, Variant shown) {
  if (outcome.speeds.empty()) return draw_nothing_ran(outcome);
  const double fastest =
      std::ranges::max(outcome.speeds, {}, &lessons::Speed::gigabytes_per_second).gigabytes_per_second;
  const float room = ImGui::GetContentRegionAvail().x - em(14);
  const UseFont font(UseFont::mono, 1.3F);
  for (const lessons::Speed& speed : outcome.speeds) {
    ImGui::Dummy({0, em(1)});
    label(speed.name);
    ImGui::SameLine(em(6));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float length = room * static_cast<float>(speed.gigabytes_per_second / fastest);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + length, corner.y + em(1.4F)},
                                              speed.variant == shown ? colors::kAccent : colors::kLine,
                                              em(0.2F));
    ImGui::Dummy({length, em(1.4F)});
    ImGui::SameLine();
    label(fmt::format("{:.0f} GB/s", speed.gigabytes_per_second));
  }
}

void draw_ramp(const sim::Curve<sim::Color>& ramp, ImVec2 min, ImVec2 max) {
  const float step = (max.x - min.x) / static_cast<float>(ramp.values.size());
  for (float left = min.x; const sim::Color& color : ramp.values) {
    ImGui::GetWindowDrawList()->AddRectFilled({std::floor(left), min.y}, {std::floor(left + step), max.y},
                                              ImColor(color.r, color.g, color.b));
    left += step;
  }
}

}  // namespace

ImU32 color_of(Variant variant) { return variant == Variant::broken ? colors::kBad : colors::kGood; }

void draw_values(const Outcome& outcome, float text_ems) {
  const UseFont font(UseFont::mono, text_ems);
  if (outcome.rows.empty() || !ImGui::BeginTable("values", 3, ImGuiTableFlags_SizingStretchProp)) return;
  for (const char* title : {"", outcome.sent_title, outcome.arrived_title}) cell(title, colors::kDim);
  for (const lessons::Row& row : outcome.rows) {
    cell(row.name, colors::kDim);
    cell(row.sent, colors::kText);
    cell(row.arrived, row.wrong() ? colors::kBad : colors::kGood);
  }
  ImGui::EndTable();
}

LessonExhibit::LessonExhibit(Exhibit kind, lessons::Outcomes outcomes, sim::Backend& backend,
                             render::Interop* interop)
    : kind_(kind), outcomes_(std::move(outcomes)), garbage_(lessons::kReportedGarbage[0]) {
  for (const Variant each : lessons::kVariants) {
    if (const auto& world = outcomes_[each].world)
      pictures_.at(static_cast<std::size_t>(each)).emplace(backend, interop, *world);
  }
}

std::uint64_t LessonExhibit::count_alive() {
  std::uint64_t alive = 0;
  for (auto& picture : pictures_) alive += picture ? picture->count_alive() : 0;
  return alive;
}

void LessonExhibit::draw_pictures(Variant& variant, double seconds, float height) {
  side_by_side([&](Variant each, float width) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max{min.x + width, min.y + height};
    pictures_.at(static_cast<std::size_t>(each))->draw(seconds, {width, height});
    if (ImGui::IsItemClicked()) variant = each;
    if (kind_ == Exhibit::color_ramp) {
      draw_ramp(outcomes_[each].world->emitters[0].color_over_life, {min.x + em(0.8F), max.y - em(1.9F)},
                {max.x - em(0.8F), max.y - em(0.7F)});
    }
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (each == variant) canvas.AddRect(min, max, color_of(each), em(0.4F), 0, em(0.1F));
    const UseFont font(UseFont::bold, 1.15F);
    const std::string title =
        fmt::format("{}{}", name_of(each), outcomes_[each].predicted.empty() ? "" : ", as predicted");
    canvas.AddText({min.x + em(0.8F), min.y + em(0.5F)}, color_of(each), title.c_str());
  });
}

void LessonExhibit::draw_decoder() {
  const UseFont font(UseFont::mono, 1.15F);
  ImGui::SetNextItemWidth(em(14));
  ImGui::InputTextWithHint("##garbage", "any 32-bit value", &garbage_);
  tooltip("An int, a float, a word such as 0x3C40C0C1, or four bytes such as C1 C0 40 3C.");
  for (const char* example : lessons::kReportedGarbage) {
    ImGui::SameLine();
    if (ImGui::Button(example)) garbage_ = example;
  }
  try {
    const std::uint32_t bits = lessons::bits_of(garbage_);
    for (const auto& [form, reading] : lessons::readings_of(bits)) {
      label(form, colors::kDim);
      ImGui::SameLine(em(7));
      label(reading);
    }
    const std::string digits = fmt::format("{:032b}", bits);
    label("bits", colors::kDim);
    ImGui::SameLine(em(7));
    label(digits.substr(0, 1), colors::kSeries[0]);
    ImGui::SameLine();
    label(digits.substr(1, 8), colors::kSeries[1]);
    ImGui::SameLine();
    label(digits.substr(9), colors::kSeries[3]);
    const UseFont small(UseFont::regular);
    paragraph(
        "A float's sign, exponent and fraction. With every exponent bit set, it is a NaN or an infinity.");
  } catch (const BadInput& error) {
    const UseFont small(UseFont::regular);
    paragraph(error.what());
  }
}

void LessonExhibit::draw(Variant& variant, double seconds, float height) {
  if (pictures_[0] && pictures_[1]) {
    draw_pictures(variant, seconds, height);
  } else if (kind_ == Exhibit::decoder) {
    card("decoder", {0, height}, [this] { draw_decoder(); });
  } else if (kind_ == Exhibit::speeds) {
    card("speeds", {0, height}, [&] { draw_speeds(outcomes_[variant], variant); });
  } else {
    side_by_side([&](Variant each, float width) {
      card(name_of(each), {width, height}, [&] {
        {
          const UseFont font(UseFont::bold, 1.15F);
          label(name_of(each), color_of(each));
        }
        ImGui::Dummy({0, em(2.5F)});
        if (outcomes_[each].rows.empty()) draw_nothing_ran(outcomes_[each]);
        draw_values(outcomes_[each], outcomes_[each].rows.size() == 1 ? 1.45F : 0.95F);
      });
    });
  }
}

}  // namespace mote::app
