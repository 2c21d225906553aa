// The playground in the window: a struct to edit, and what the checker's compilers make of it.
#pragma once

#include "app/inspect/header_watch.h"
#include "app/lessons/byte_trace.h"
#include "app/lessons/playground.h"
#include "app/panel/layout_report.h"
#include "layout/compile/scratch.h"

namespace mote::app {

class PlaygroundPage {
 public:
  PlaygroundPage();

  void draw();
  void wait() const { watch_.wait(); }

  // Null until the first check ends, and while the last gave an error.
  [[nodiscard]] const layout::Comparison* comparison() const;

  lessons::Playground playground;

 private:
  layout::Request save() const;  // NOLINT(modernize-use-nodiscard)
  void draw_members();
  void take_result(const HeaderWatch::State& state);

  layout::Scratch folder_;
  HeaderWatch watch_;  // the struct is saved to a header like any user's
  lessons::Playground saved_ = playground;
  std::shared_ptr<const HeaderWatch::Result> result_;
  std::optional<LayoutReport> report_;
  lessons::ByteTrace trace_;
};

}  // namespace mote::app
