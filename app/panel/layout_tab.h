// The functors that are launched, or the types of a user's header, on the host and on the device.
#pragma once

#include "app/panel/layout_header.h"
#include "app/view/stage.h"
#include "layout/compare.h"

namespace mote::app {

class LayoutTab {
 public:
  LayoutTab(sim::Backend& backend, const layout::Request& header);

  void draw(const Stage& stage, const sim::World& world);
  // A few words for the panel's header.
  void draw_verdict(const Stage& stage) const;
  // The report on an open header, in the left of this area. Returns the width that it took.
  float draw_sheet(ImVec2 min, ImVec2 max);

  [[nodiscard]] const LayoutHeader& header() const { return header_; }

 private:
  void draw_sources(const Stage& stage) const;
  void choose_launch(const Stage& stage, const sim::World& world);

  std::vector<layout::Comparison> comparisons_;
  bool echoes_;
  int launch_ = 0;
  LayoutHeader header_;
  bool is_showing_ = false;  // in this frame
};

}  // namespace mote::app
