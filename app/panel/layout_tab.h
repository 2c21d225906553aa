// The functors that are launched, on the host and on the device.
#pragma once

#include "app/view/stage.h"
#include "layout/compare.h"

namespace mote::app {

class LayoutTab {
 public:
  explicit LayoutTab(sim::Backend& backend);

  void draw(const Stage& stage, const sim::World& world);
  // A few words for the panel's header.
  void draw_verdict(const Stage& stage) const;

 private:
  void draw_sources(const Stage& stage) const;
  void choose_launch(const Stage& stage, const sim::World& world);

  std::vector<layout::Comparison> comparisons_;
  bool echoes_;
  int launch_ = 0;
};

}  // namespace mote::app
