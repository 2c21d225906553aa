// The cases that write files. They work in the current folder, because /tmp may not be a disk.
#pragma once

#include "app/bench/cases.h"

namespace mote::app {

// Both give the time of one frame, with the job's set-up shared between its frames. They throw Unavailable
// if the disk has no room, or there is no offscreen GL.
Result time_render(sim::Backend& backend, render::Interop* interop, const Fountain& fountain,
                   render::Size size);
Result time_export(sim::Backend& backend, const Fountain& fountain);

}  // namespace mote::app
