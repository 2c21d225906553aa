#pragma once

#include "app/files/output_file.h"
#include "render/render_target.h"

namespace mote::app {

void write_png(OutputFile& file, const render::Image& image);

}  // namespace mote::app
