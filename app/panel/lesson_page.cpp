#include "app/panel/lesson_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/lessons/decoder.h"
#include "app/panel/byte_trace_view.h"
#include "app/panel/layout_report.h"
#include "app/panel/theme.h"
#include "sim/error.h"

namespace mote::app {
namespace {

using lessons::Exhibit;
using lessons::Outcome;
using lessons::Variant;

constexpr float kCodeEms = 32;
constexpr float kExhibitEms = 14.6F;
constexpr ImU32 kCard = IM_COL32(28, 31, 38, 255);

std::size_t index_of(Variant variant) { return static_cast<std::size_t>(variant); }
ImU32 color_of(Variant variant) { return variant == Variant::broken ? colors::kBad : colors::kGood; }

// A raised box.
void card(const char* id, ImVec2 size, auto draw_contents) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kCard);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.4F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.9F), em(0.5F)});
  const bool visible = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
  if (visible) draw_contents();
  ImGui::EndChild();
}

// Calls draw(variant, width) for each, side by side.
void side_by_side(auto draw) {
  const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  draw(Variant::broken, std::max(width, 1.0F));
  ImGui::SameLine();
  draw(Variant::fixed, std::max(width, 1.0F));
}

// One size for both variants, so that the switch moves only what changes.
float fitting_text_ems(std::span<const std::vector<lessons::CodeLine>> listings, ImVec2 room) {
  const UseFont font(UseFont::mono);
  float ems = 1.9F;
  for (const auto& listing : listings) {
    ems = std::min(ems, room.y / (static_cast<float>(listing.size()) * (ImGui::GetFontSize() + 0.5F)));
    for (const lessons::CodeLine& line : listing)
      ems = std::min(ems, room.x / (ImGui::CalcTextSize(line.text.c_str()).x + em(2)));
  }
  return std::max(ems, 0.3F);
}

void draw_values(const Outcome& outcome, float text_ems) {
  const UseFont font(UseFont::mono, text_ems);
  if (outcome.rows.empty() || !ImGui::BeginTable("values", 3, ImGuiTableFlags_SizingStretchProp)) return;
  const auto cell = [](std::string_view text, ImU32 color) {
    ImGui::TableNextColumn();
    label(text, color);
  };
  for (const char* title : {"", outcome.sent_title, outcome.arrived_title}) cell(title, colors::kDim);
  for (const lessons::Row& row : outcome.rows) {
    cell(row.name, colors::kDim);
    cell(row.sent, colors::kText);
    cell(row.arrived, row.wrong() ? colors::kBad : colors::kGood);
  }
  ImGui::EndTable();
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

LessonPage::LessonPage(const lessons::Lesson& lesson, const lessons::Lab& lab, sim::Backend& backend,
                       render::Interop* interop)
    : lesson_(lesson), outcomes_(lessons::run(lesson, lab)) {
  for (const Variant each : lessons::kVariants) {
    code_.at(index_of(each)) = lessons::code_of(lesson, each);
    if (const auto& world = outcomes_[each].world)
      pictures_.at(index_of(each)).emplace(backend, interop, *world);
  }
  std::ranges::copy(std::string_view(lessons::kReportedGarbage[0]), garbage_.begin());
}

std::uint64_t LessonPage::count_alive() {
  std::uint64_t alive = 0;
  for (auto& picture : pictures_) alive += picture ? picture->count_alive() : 0;
  return alive;
}

void LessonPage::draw_code(ImVec2 size) const {
  card("code", size, [this] {
    const auto& code = code_.at(index_of(variant));
    const UseFont font(UseFont::mono, fitting_text_ems(code_, ImGui::GetContentRegionAvail()));
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    for (const auto& [text, differs] : code) {
      // The marks would give the answer away.
      if (differs && revealed && lesson_.exhibit != Exhibit::speeds) {
        const float left = ImGui::GetWindowPos().x;
        const float top = ImGui::GetCursorScreenPos().y;
        ImGui::GetWindowDrawList()->AddRectFilled(
            {left, top}, {left + ImGui::GetWindowWidth(), top + ImGui::GetFontSize()},
            colors::faded(color_of(variant), 56));
      }
      const std::size_t comment = std::min(text.find("//"), text.size());
      label(std::string_view(text).substr(0, comment));
      ImGui::SameLine(0, 0);
      label(std::string_view(text).substr(comment), colors::kDim);
    }
    ImGui::PopStyleVar();
  });
}

void LessonPage::draw_question() {
  const UseFont font(UseFont::regular, 1.6F);
  label("Predict", colors::kAccent);
  prose(lesson_.question.text, colors::kText, 1.6F);
  ImGui::Dummy({0, em(1)});
  ImGui::PushStyleVarX(ImGuiStyleVar_ButtonTextAlign, 0);
  for (std::size_t choice = 0; choice < lesson_.question.choices.size(); ++choice) {
    const std::string text =
        fmt::format(" {})   {}", static_cast<char>('a' + choice), lesson_.question.choices.at(choice));
    if (!ImGui::Button(text.c_str(), {-FLT_MIN, em(3.4F)})) continue;
    prediction_ = choice;
    revealed = true;
  }
  ImGui::PopStyleVar();
}

void LessonPage::draw_pictures(double seconds, float height) {
  side_by_side([&](Variant each, float width) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max{min.x + width, min.y + height};
    pictures_.at(index_of(each))->draw(seconds, {width, height});
    if (ImGui::IsItemClicked()) variant = each;
    if (lesson_.exhibit == Exhibit::color_ramp) {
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

void LessonPage::draw_decoder() {
  const UseFont font(UseFont::mono, 1.15F);
  ImGui::SetNextItemWidth(em(14));
  ImGui::InputTextWithHint("##garbage", "any 32-bit value", garbage_.data(), garbage_.size());
  tooltip("An int, a float, a word such as 0x3C40C0C1, or four bytes such as C1 C0 40 3C.");
  for (const char* example : lessons::kReportedGarbage) {
    ImGui::SameLine();
    if (ImGui::Button(example)) *fmt::format_to(garbage_.begin(), "{}", example) = '\0';
  }
  try {
    const std::uint32_t bits = lessons::bits_of(garbage_.data());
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

void LessonPage::draw_exhibit(double seconds, float height) {
  if (pictures_[0] && pictures_[1]) {
    draw_pictures(seconds, height);
  } else if (lesson_.exhibit == Exhibit::decoder) {
    card("decoder", {0, height}, [this] { draw_decoder(); });
  } else if (lesson_.exhibit == Exhibit::speeds) {
    card("speeds", {0, height}, [this] { draw_speeds(outcome(), variant); });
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

void LessonPage::draw_explanation() const {
  // Otherwise the exhibit has them.
  const bool shows_values = !outcome().rows.empty() && lesson_.exhibit != Exhibit::nothing;
  if (!ImGui::BeginTable("explanation", shows_values ? 3 : 2, ImGuiTableFlags_SizingStretchSame)) return;
  if (shows_values) {
    ImGui::TableNextColumn();
    ImGui::Dummy({0, em(0.1F)});
    draw_values(outcome(), outcome().rows.size() > 7 ? 1 : 1.08F);
  }
  const auto column = [](const char* id, auto draw_contents) {
    ImGui::TableNextColumn();
    ImGui::BeginChild(id, {-em(0.8F), 0}, ImGuiChildFlags_AutoResizeY);
    draw_contents();
    ImGui::EndChild();
  };
  column("cause", [this] {
    heading("Cause");
    prose(lesson_.cause, colors::kText, 1.16F);
  });
  column("fix", [this] {
    heading("Fix");
    prose(lesson_.fix, colors::kText, 1.16F);
    ImGui::Dummy({0, em(0.2F)});
    prose(lesson_.staging, colors::kDim);
  });
  ImGui::EndTable();
}

void LessonPage::draw(double seconds) {
  {
    const UseFont font(UseFont::bold, 1.8F);
    label(lesson_.title);
  }
  if (revealed && prediction_) {
    ImGui::SameLine(0, em(1));
    pill(lesson_.question.response_to(*prediction_),
         *prediction_ == lesson_.question.answer ? colors::kGood : colors::kAccent);
  }
  prose(lesson_.symptom, colors::kText, 1.1F);
  ImGui::Dummy({0, em(0.15F)});
  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (!revealed) {
    prediction_.reset();
    const float height = std::clamp(room.y, em(kExhibitEms), em(26));
    draw_code({0.56F * room.x, height});
    ImGui::SameLine();
    card("question", {0, height}, [this] { draw_question(); });
    return;
  }
  draw_code({std::min(em(kCodeEms), room.x / 2), em(kExhibitEms)});
  ImGui::SameLine();
  draw_exhibit(seconds, em(kExhibitEms));
  ImGui::Dummy({0, em(0.15F)});

  const bool has_run = !outcome().observed.empty();
  pill(name_of(outcome().source), has_run ? colors::kGood : colors::kAccent);
  ImGui::SameLine();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.1F));
  prose(outcome().finding.empty() ? outcome().detail : outcome().detail + "  ·  " + outcome().finding,
        colors::kDim);
  draw_byte_trace(outcome().trace);
  draw_explanation();
}

}  // namespace mote::app
