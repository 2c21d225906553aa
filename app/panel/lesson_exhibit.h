// What a lesson's run shows beside its code: particles, a decoder, speeds, or the values alone.
#pragma once

#include "app/lessons/lesson.h"
#include "app/panel/lesson_picture.h"

namespace mote::app {

ImU32 color_of(lessons::Variant variant);
// The table of what was sent and what arrived.
void draw_values(const lessons::Outcome& outcome, float text_ems);

class LessonExhibit {
 public:
  LessonExhibit(lessons::Exhibit kind, lessons::Outcomes outcomes, sim::Backend& backend,
                render::Interop* interop);

  // A click on a picture chooses its `variant`.
  void draw(lessons::Variant& variant, double seconds, float height);

  [[nodiscard]] const lessons::Outcomes& outcomes() const { return outcomes_; }
  [[nodiscard]] std::uint64_t count_alive();

 private:
  void draw_pictures(lessons::Variant& variant, double seconds, float height);
  void draw_decoder();

  lessons::Exhibit kind_;
  lessons::Outcomes outcomes_;
  std::array<std::optional<LessonPicture>, 2> pictures_;  // by variant
  std::string garbage_;
};

}  // namespace mote::app
