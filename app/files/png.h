#pragma once

#include "app/files/bitmap.h"
#include "app/files/output_file.h"
#include "render/render_target.h"

namespace mote::app {

// `picture` has a byte for each channel, in sRGB.
void write_png(OutputFile& file, const Bitmap& picture);
void write_png(OutputFile& file, const render::Image& image);

}  // namespace mote::app
