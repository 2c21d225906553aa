// The whole window while a lesson or the playground is open: a bar of controls, and the page below it.
#pragma once

#include <future>

#include "app/panel/lesson_page.h"
#include "app/panel/playground_page.h"
#include "app/view/playback.h"

namespace mote::app {

class Classroom {
 public:
  struct Opening {
    std::string name;  // of a lesson, or the playground
    bool predict = true;
    lessons::Variant variant = lessons::Variant::broken;
  };

  // A GL context must be current. Throws BadInput for a name that is no lesson's.
  Classroom(sim::Backend& backend, render::Interop* interop, const Opening& opening);

  // The interface scale at which a page fills a screen of this size.
  static float scale_to_fill(ImVec2 screen);

  void draw(double seconds_passed);
  // Blocks until the lesson has run, and no compiler is running.
  void wait();

  [[nodiscard]] bool is_dismissed() const { return dismissed_; }
  [[nodiscard]] std::uint64_t count_alive() { return lesson_ ? lesson_->count_alive() : 0; }
  // Null unless it is showing.
  [[nodiscard]] LessonPage* lesson() { return lesson_ ? &*lesson_ : nullptr; }
  [[nodiscard]] PlaygroundPage* playground() { return lesson_ ? nullptr : &*playground_; }

 private:
  void turn_to(std::size_t page);
  // Lessons run one at a time, beside the frames. A page has no particles until its run is over, so the back
  // end never has two users.
  void follow_run();
  void draw_page_chooser();
  void draw_lesson_controls();

  sim::Backend& backend_;
  render::Interop* interop_;
  std::unique_ptr<lessons::Gpu> gpu_;
  bool predict_;
  std::size_t page_ = 0;  // the playground comes after the lessons
  std::optional<LessonPage> lesson_;
  std::optional<PlaygroundPage> playground_;  // kept, with its struct, while a lesson shows
  std::future<lessons::Outcomes> run_;        // after gpu_, since its destructor waits
  std::size_t run_page_ = 0;
  Playback playback_;
  bool dismissed_ = false;
};

}  // namespace mote::app
