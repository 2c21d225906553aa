// The toolbar, the list of the scene's things, and the form of the one that is selected.
#pragma once

#include "app/panel/file_menu.h"
#include "app/panel/form.h"

namespace mote::app {

class SceneTab {
 public:
  SceneTab(Document& document, Playback& playback, FileMenu& files, Thing& selected)
      : document_(document), playback_(playback), files_(files), selected_(selected) {}

  void draw(bool& gizmos);
  // The keys work while the tab is hidden too.
  void take_keys();

 private:
  void draw_toolbar(bool& gizmos);
  void draw_chip(Thing thing);
  void draw_things();
  void draw_pages();
  void draw_actions();
  void remove_selected();
  [[nodiscard]] bool has_problem(Thing thing, std::optional<Page> page = {}) const;

  Document& document_;
  Playback& playback_;
  FileMenu& files_;
  Thing& selected_;
  Page page_ = Page::birth;
  FileChooser chooser_;
};

}  // namespace mote::app
