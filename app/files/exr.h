#pragma once

#include "app/files/output_file.h"
#include "app/files/picture.h"

namespace mote::app {

// `picture` has a half float for each channel, in premultiplied linear light.
void write_exr(OutputFile& file, const Picture& picture, double frames_per_second);

}  // namespace mote::app
