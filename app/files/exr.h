#pragma once

#include "app/files/bitmap.h"
#include "app/files/output_file.h"

namespace mote::app {

// `picture` has a half float for each channel, in premultiplied linear light.
void write_exr(OutputFile& file, const Bitmap& picture, double frames_per_second);

}  // namespace mote::app
