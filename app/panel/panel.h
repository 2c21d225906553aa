// The whole interface: the side panel with its tabs, the transport bar, and the mouse on the picture.
#pragma once

#include <imgui.h>

#include "app/panel/file_menu.h"
#include "app/panel/gizmos.h"
#include "app/panel/layout_tab.h"
#include "app/panel/output_tab.h"
#include "app/panel/scene_tab.h"
#include "app/panel/status_tab.h"
#include "app/panel/tab.h"
#include "app/panel/transport.h"

namespace mote::app {

class Panel {
 public:
  // What the panel shows and edits.
  struct Subject {
    Document& document;
    Playback& playback;
    Stage& stage;
    const sim::SelectedBackend& selected;
  };

  Panel(Tab first_tab, const layout::Request& header, bool gizmos, const Subject& subject);

  // Returns what is left for the picture.
  Area draw();

  void drop(const std::filesystem::path& file) { files_.drop(file, selected_); }
  void ask_to_close() { files_.ask_to_close(); }
  [[nodiscard]] bool is_closed() const { return files_.is_closed(); }

  // The lesson that was clicked since the last call, or nothing.
  std::string take_lesson() { return std::exchange(clicked_lesson_, {}); }

  [[nodiscard]] const LayoutHeader& layout_header() const { return layout_.header(); }

 private:
  void draw_header() const;
  void draw_tabs();
  void take_keys();
  void take_mouse(const Area& picture);

  Subject subject_;
  bool shown_;
  std::optional<Tab> tab_to_open_;
  Thing selected_;
  FileMenu files_;
  Gizmos gizmos_;
  SceneTab scene_;
  LayoutTab layout_;
  OutputTab output_{{.name = subject_.document.title()}, *subject_.selected.backend};
  StatusTab status_;
  Transport transport_;
  std::string clicked_lesson_;
};

}  // namespace mote::app
