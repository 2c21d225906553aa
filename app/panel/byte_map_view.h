// Draws a comparison of layouts: a table of fields, and the host's bytes beside the device's.
#pragma once

#include "layout/compare.h"

namespace mote::app {

void draw_field_table(const layout::Comparison& comparison);
void draw_byte_map(const layout::Comparison& comparison);

}  // namespace mote::app
