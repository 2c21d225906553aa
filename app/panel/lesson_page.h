// One lesson in the window: code and exhibit, the bytes, then the values, the cause and the fix.
#pragma once

#include "app/panel/lesson_exhibit.h"

namespace mote::app {

class LessonPage {
 public:
  // The code and the question need no run.
  explicit LessonPage(const lessons::Lesson& lesson);
  void show(lessons::Outcomes outcomes, sim::Backend& backend, render::Interop* interop);

  void draw(double seconds);

  [[nodiscard]] bool has_run() const { return exhibit_.has_value(); }
  [[nodiscard]] const lessons::Outcome& outcome() const { return exhibit_.value().outcomes()[variant]; }
  [[nodiscard]] std::uint64_t count_alive() { return exhibit_ ? exhibit_->count_alive() : 0; }

  lessons::Variant variant = lessons::Variant::broken;
  bool revealed = true;

 private:
  void draw_code(ImVec2 size) const;
  void draw_question();
  void draw_explanation() const;

  const lessons::Lesson& lesson_;
  std::array<std::vector<lessons::CodeLine>, 2> code_;  // by variant
  std::optional<LessonExhibit> exhibit_;
  std::optional<std::size_t> prediction_;
};

}  // namespace mote::app
