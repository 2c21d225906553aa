#include "app/panel/lesson_page.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/panel/byte_trace_view.h"
#include "app/panel/theme.h"

namespace mote::app {
namespace {

using lessons::Exhibit;
using lessons::Variant;

constexpr float kCodeEms = 32;
constexpr float kThreeColumnsEms = 80;
constexpr float kExhibitEms = 14.6F;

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

}  // namespace

LessonPage::LessonPage(const lessons::Lesson& lesson)
    : lesson_(lesson), code_{code_of(lesson, Variant::broken), code_of(lesson, Variant::fixed)} {}

void LessonPage::show(lessons::Outcomes outcomes, sim::Backend& backend, render::Interop* interop) {
  exhibit_.emplace(lesson_.exhibit, std::move(outcomes), backend, interop);
}

void LessonPage::draw_code(ImVec2 size) const {
  card("code", size, [this] {
    const auto& code = code_.at(static_cast<std::size_t>(variant));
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
    const auto key = static_cast<ImGuiKey>(ImGuiKey_A + choice);
    if (!ImGui::Button(text.c_str(), {-FLT_MIN, em(3.4F)}) && !ImGui::IsKeyChordPressed(key)) continue;
    prediction_ = choice;
    revealed = true;
  }
  ImGui::PopStyleVar();
}

void LessonPage::draw_explanation() const {
  // Otherwise the exhibit has them.
  const bool shows_values = !outcome().rows.empty() && lesson_.exhibit != Exhibit::nothing;
  const bool values_have_a_column = shows_values && ImGui::GetContentRegionAvail().x >= em(kThreeColumnsEms);
  if (shows_values && !values_have_a_column) draw_values(outcome(), 1);
  if (!ImGui::BeginTable("explanation", values_have_a_column ? 3 : 2, ImGuiTableFlags_SizingStretchSame))
    return;
  if (values_have_a_column) {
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
  if (!exhibit_) return card("running", {0, em(kExhibitEms)}, [] { label("Running...", colors::kAccent); });
  exhibit_->draw(variant, seconds, em(kExhibitEms));
  ImGui::Dummy({0, em(0.15F)});

  const bool was_observed = !outcome().observed.empty();
  pill(name_of(outcome().source), was_observed ? colors::kGood : colors::kAccent);
  ImGui::SameLine();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.1F));
  prose(outcome().finding.empty() ? outcome().detail : outcome().detail + "  ·  " + outcome().finding,
        colors::kDim);
  draw_byte_trace(outcome().trace);
  draw_explanation();
}

}  // namespace mote::app
