#include "app/panel/classroom.h"

#include <fmt/format.h>

#include "app/panel/theme.h"

namespace mote::app {
namespace {

using lessons::Variant;

constexpr ImVec2 kPageSize{1280, 720};  // that a page is laid out for

std::size_t page_count() { return lessons::all_lessons().size() + 1; }

std::string page_name(std::size_t page) {
  if (page + 1 == page_count()) return std::string(lessons::kPlayground);
  return fmt::format("{}. {}", page + 1, lessons::all_lessons()[page].name);
}

bool typed(ImGuiKey key) {
  return !ImGui::GetIO().WantCaptureKeyboard && !ImGui::GetIO().WantTextInput &&
         ImGui::IsKeyPressed(key, false);
}

bool lit_button(const char* text, bool lit, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Button, lit ? color : colors::kRaised);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit ? color : colors::kLine);
  ImGui::PushStyleColor(ImGuiCol_Text, lit ? colors::kBackdrop : colors::kText);
  const bool clicked = ImGui::Button(text, {em(5.5F), 0});
  ImGui::PopStyleColor(3);
  return clicked;
}

}  // namespace

Classroom::Classroom(sim::Backend& backend, render::Interop* interop, const Opening& opening)
    : backend_(backend), interop_(interop), gpu_(lessons::open_gpu(backend)), predict_(opening.predict) {
  turn_to(
      opening.name == lessons::kPlayground
          ? page_count() - 1
          : static_cast<std::size_t>(&lessons::find_lesson(opening.name) - lessons::all_lessons().data()));
  if (lesson_ && opening.variant == Variant::fixed) {
    lesson_->variant = Variant::fixed;
    lesson_->revealed = true;
  }
}

float Classroom::scale_to_fill(ImVec2 screen) {
  // In steps, so that dragging the window's edge does not rasterise the fonts at every size.
  return std::floor(std::min(screen.x / kPageSize.x, screen.y / kPageSize.y) * 10) / 10;
}

void Classroom::follow_run() {
  // Most lessons are done by then, and so their pages do not flicker.
  constexpr std::chrono::milliseconds kPatience(20);
  if (!lesson_ || lesson_->has_run()) return;
  if (!run_.valid()) {
    const lessons::Lesson& lesson = lessons::all_lessons()[run_page_ = page_];
    run_ = std::async(lesson.uses_gl ? std::launch::deferred : std::launch::async, lessons::run,
                      std::cref(lesson), lessons::Lab{gpu_.get(), true});
  }
  if (run_.wait_for(kPatience) == std::future_status::timeout) return;
  lessons::Outcomes outcomes = run_.get();
  if (run_page_ == page_) lesson_->show(std::move(outcomes), backend_, interop_);
}

void Classroom::wait() {
  while (lesson_ && !lesson_->has_run()) follow_run();
  if (playground_) playground_->wait();
}

void Classroom::turn_to(std::size_t page) {
  page_ = page % page_count();
  lesson_.reset();
  if (page_ + 1 < page_count()) {
    lesson_.emplace(lessons::all_lessons()[page_]);
    lesson_->revealed = !predict_;
  } else if (!playground_) {
    playground_.emplace();
  }
}

void Classroom::draw_page_chooser() {
  if (ImGui::ArrowButton("previous", ImGuiDir_Left) || typed(ImGuiKey_LeftArrow))
    turn_to(page_ + page_count() - 1);
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(em(12));
  if (ImGui::BeginCombo("##page", page_name(page_).c_str(), ImGuiComboFlags_HeightLargest)) {
    for (std::size_t page = 0; page < page_count(); ++page) {
      if (ImGui::Selectable(page_name(page).c_str(), page == page_)) turn_to(page);
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::ArrowButton("next", ImGuiDir_Right) || typed(ImGuiKey_RightArrow)) turn_to(page_ + 1);
}

void Classroom::draw_lesson_controls() {
  LessonPage& page = *lesson_;
  ImGui::SameLine(0, em(1.5F));
  if (lit_button(page.revealed ? "Predict" : "Reveal", !page.revealed, colors::kAccent) ||
      typed(ImGuiKey_Space))
    page.revealed = !page.revealed;
  tooltip("Hide the results behind a question, or show them.", "Space");

  const bool is_fixed = page.variant == Variant::fixed;
  ImGui::SameLine(0, em(1.5F));
  const bool to_broken = lit_button("Broken", !is_fixed, colors::kBad);
  ImGui::SameLine(0, em(0.2F));
  const bool to_fixed = lit_button("Fixed", is_fixed, colors::kGood);
  tooltip("Switch the code, the bytes and the values.", "F");
  if (to_fixed || (!is_fixed && typed(ImGuiKey_F))) {
    page.variant = Variant::fixed;
    page.revealed = true;
  } else if (to_broken || typed(ImGuiKey_F) || !page.revealed) {
    page.variant = Variant::broken;  // which is what the question is about
  }
}

void Classroom::draw(double seconds_passed) {
  playback_.play(seconds_passed, sim::World().steps_per_second);
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("classroom", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground);
  if (ImGui::Button("Back to the scene") || typed(ImGuiKey_Escape)) dismissed_ = true;
  ImGui::SameLine(0, em(1.5F));
  draw_page_chooser();
  follow_run();
  if (lesson_) draw_lesson_controls();
  ImGui::Dummy({0, em(0.1F)});

  ImGui::PushID(static_cast<int>(page_));  // so that each page has its own scroll position
  if (ImGui::BeginChild("page", {}, 0, ImGuiWindowFlags_NoBackground)) {
    if (lesson_) {
      lesson_->draw(playback_.seconds());
    } else {
      playground_->draw();
    }
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::End();
}

}  // namespace mote::app
