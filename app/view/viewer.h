// One frame of `mote view`: take the input, validate the edits, then draw the scene and the panel.
#pragma once

#include "app/panel/classroom.h"
#include "app/panel/panel.h"
#include "app/view/catch_up.h"
#include "app/view/draft.h"
#include "app/view/screen.h"

namespace mote::app {

class Viewer {
 public:
  struct Settings {
    Tab tab = Tab::scene;
    float interface_scale = 1;
    layout::Request header{};
    bool gizmos = false;
  };

  // `selected`, `interop` and `screen` must outlive the viewer.
  Viewer(const Document::Origin& scene, const sim::SelectedBackend& selected, render::Interop* interop,
         Screen& screen, const Settings& settings);

  // Call it after the screen's next_frame().
  void draw(double seconds_passed);

  // For a window that someone watches, where answering soon counts for more than drawing each frame in full.
  // Call it before the first frame.
  void go_live();
  // Whether frames can come seldom, because nothing moves and nobody is working.
  [[nodiscard]] bool is_at_rest() const;

  // As when the user drops it on the window.
  void drop(const std::filesystem::path& file);
  // With unsaved edits, the frames that follow ask what to do.
  void ask_to_close();
  [[nodiscard]] bool is_closed() const { return panel_.is_closed(); }

  // The lesson takes the whole screen until the user leaves it.
  void open_lesson(const Classroom::Opening& opening);

  [[nodiscard]] Classroom* classroom() { return classroom_.get(); }  // null while the scene shows
  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] LiveScene& scene() { return document_.live(); }
  [[nodiscard]] Playback& playback() { return playback_; }
  [[nodiscard]] CatchUp& catch_up() { return catch_up_; }
  [[nodiscard]] const LayoutHeader& layout_header() const { return panel_.layout_header(); }

 private:
  [[nodiscard]] Viewport viewport_of(const Area& picture) const;
  void show_preview();
  void clear_screen() const;
  void draw_scene(double seconds_passed);
  void draw_classroom(double seconds_passed);

  Screen& screen_;
  sim::Backend& backend_;
  render::Interop* interop_;
  Stage stage_;
  Document document_;
  Playback playback_;
  CatchUp catch_up_;
  std::optional<Draft> draft_;  // only while live
  Panel panel_;
  std::unique_ptr<Classroom> classroom_;
  float interface_scale_;
  float theme_scale_ = 0;
  double seconds_unused_ = 0;
};

}  // namespace mote::app
