// Draws a comparison of layouts: a table of fields, and the host's bytes beside the device's.
#pragma once

#include "layout/byte_map.h"

namespace mote::app {

// Worked out once, since a user's type may have thousands of fields. `comparison` must outlive it.
class ByteMapView {
 public:
  explicit ByteMapView(const layout::Comparison& comparison);

  // `text_ems` scales the whole map.
  void draw_map(float text_ems = 0.8F) const;
  void draw_table() const;

 private:
  const layout::Comparison* comparison_;
  layout::ByteMap map_;
  std::vector<layout::FieldRow> rows_;
};

}  // namespace mote::app
