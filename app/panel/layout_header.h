// The part of the Layout tab that checks a user's header.
#pragma once

#include <imgui.h>

#include <future>
#include <memory>
#include <optional>

#include "app/inspect/header_watch.h"
#include "app/panel/layout_form.h"
#include "app/panel/layout_report.h"

namespace mote::app {

class LayoutHeader {
 public:
  // Opens the request's file, if it has one.
  explicit LayoutHeader(const layout::Request& request);

  [[nodiscard]] bool is_open() const { return watch_ != nullptr; }
  // The form, the list of types and the table of fields, into the current window.
  void draw();
  // The report, as a window of its own in the left of this area. Returns the width that it took.
  [[nodiscard]] float draw_sheet(ImVec2 min, ImVec2 max) const;
  // For pictures, which should show the result and not the wait for it.
  void wait() const;

 private:
  void reopen();
  void take_result();
  void show(const layout::Comparison& comparison);
  void draw_type_list();

  LayoutForm form_;
  std::unique_ptr<HeaderWatch> watch_;
  std::vector<std::future<void>> closing_;  // earlier watches, whose compilers are being stopped
  HeaderWatch::State state_;
  std::string shown_type_;
  std::optional<LayoutReport> report_;  // points into state_
};

}  // namespace mote::app
