// One lesson in the window: code and exhibit, the bytes, then the values, the cause and the fix.
#pragma once

#include "app/lessons/lesson.h"
#include "app/panel/lesson_picture.h"

namespace mote::app {

class LessonPage {
 public:
  // Runs the lesson.
  LessonPage(const lessons::Lesson& lesson, const lessons::Lab& lab, sim::Backend& backend,
             render::Interop* interop);

  void draw(double seconds);

  [[nodiscard]] const lessons::Outcome& outcome() const { return outcomes_[variant]; }
  [[nodiscard]] std::uint64_t count_alive();

  lessons::Variant variant = lessons::Variant::broken;
  bool revealed = true;

 private:
  void draw_code(ImVec2 size) const;
  void draw_question();
  void draw_exhibit(double seconds, float height);
  void draw_pictures(double seconds, float height);
  void draw_decoder();
  void draw_explanation() const;

  const lessons::Lesson& lesson_;
  lessons::Outcomes outcomes_;
  std::array<std::vector<lessons::CodeLine>, 2> code_;  // these two are by variant
  std::array<std::optional<LessonPicture>, 2> pictures_;
  std::optional<std::size_t> prediction_;
  std::array<char, 64> garbage_{};
};

}  // namespace mote::app
