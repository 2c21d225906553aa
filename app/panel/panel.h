// The whole interface: the side panel with its tabs, the transport bar, and the mouse on the picture.
#pragma once

#include <imgui.h>

#include "app/panel/layout_tab.h"
#include "app/panel/output_tab.h"
#include "app/panel/status_tab.h"
#include "app/panel/tab.h"
#include "app/panel/transport.h"
#include "app/view/live_scene.h"

namespace mote::app {

// In window units, from the top left.
struct Area {
  ImVec2 min;
  ImVec2 max;
};

class Panel {
 public:
  // What the panel shows and edits.
  struct Subject {
    LiveScene& scene;
    Playback& playback;
    Stage& stage;
    const sim::SelectedBackend& selected;
  };

  Panel(std::string title, Tab first_tab, const layout::Request& header, const Subject& subject);

  // Returns what is left for the picture.
  Area draw();

  // The lesson that was clicked since the last call, or nothing.
  std::string take_lesson() { return std::exchange(clicked_lesson_, {}); }

  [[nodiscard]] const LayoutHeader& layout_header() const { return layout_.header(); }

 private:
  void draw_header() const;
  void draw_tabs();
  void steer_camera(const Area& picture);

  std::string title_;
  Subject subject_;
  bool shown_;
  std::optional<Tab> tab_to_open_;
  LayoutTab layout_;
  OutputTab output_{{.name = title_}, *subject_.selected.backend};
  StatusTab status_;
  Transport transport_;
  std::string clicked_lesson_;
};

}  // namespace mote::app
