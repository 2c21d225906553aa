// Draws all that the checker says about one type.
#pragma once

#include <imgui.h>

#include <string>
#include <vector>

#include "app/panel/byte_map_view.h"

namespace mote::app {

ImU32 verdict_color(const layout::Comparison& comparison);

// The sentences are written once, and not in each frame. `comparison` must outlive it.
class LayoutReport {
 public:
  explicit LayoutReport(const layout::Comparison& comparison);

  // The verdict, the byte maps, the misreads, the cause and the fix.
  void draw() const;
  // The table of fields, and where its numbers came from.
  void draw_fields() const;

 private:
  struct Section {
    const char* title;
    std::vector<std::string> items;

    void draw() const;
  };

  void draw_fix() const;

  const layout::Comparison* comparison_;
  ByteMapView bytes_;
  std::string headline_;
  std::vector<Section> before_fix_;
  std::vector<Section> after_fix_;
};

}  // namespace mote::app
