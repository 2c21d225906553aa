// Opening, saving and closing, with the questions that keep work from being lost.
#pragma once

#include <functional>

#include "app/edit/document.h"
#include "app/edit/things.h"
#include "app/panel/file_chooser.h"
#include "app/panel/notices.h"
#include "app/view/playback.h"

namespace mote::app {

class FileMenu {
 public:
  FileMenu(Document& document, Playback& playback) : document_(document), playback_(playback) {}

  void take_keys();
  // For the toolbar.
  void draw_buttons();
  // The questions, and the notices over the picture. Call it every frame, outside any window.
  void draw(const Area& picture);

  void drop(const std::filesystem::path& file, Thing& selected);
  void ask_to_close();
  [[nodiscard]] bool is_closed() const { return is_closed_; }

 private:
  enum class Step : std::uint8_t { none, choose_scene, save, choose_name, ask_to_save, ask_to_overwrite };

  struct Exhibit {
    std::string name;
    std::string caption;
  };

  void draw_gallery();
  void open(const std::string& name);
  // Does it at once, or after asking about unsaved edits.
  void leave_scene(std::function<void()> action);
  void go_on_leaving();
  void save_to(const std::filesystem::path& file);
  void write(const std::filesystem::path& file);
  void begin(Step step);
  void draw_chooser();
  void draw_questions();

  Document& document_;
  Playback& playback_;
  FileChooser chooser_;
  std::vector<Exhibit> gallery_;
  Step next_ = Step::none;
  Step begun_ = Step::none;
  std::function<void()> leaving_;  // what waits for the edits to be saved or given up
  std::filesystem::path to_overwrite_;
  Notices notices_;
  bool is_closed_ = false;
};

}  // namespace mote::app
