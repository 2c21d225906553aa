// Draws a trace of bytes: the writer's fields, the bytes, and ribbons down to the reader's fields.
#pragma once

#include "app/lessons/byte_trace.h"

namespace mote::app {

// A trace too long for the width goes on in further rows.
void draw_byte_trace(const lessons::ByteTrace& trace);

}  // namespace mote::app
