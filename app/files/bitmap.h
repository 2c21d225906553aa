#pragma once

#include <cstddef>
#include <span>

#include "render/gl.h"

namespace mote::app {

// Pixels as OpenGL hands them over: RGBA, with rows from the bottom up.
struct Bitmap {
  render::Size size;
  bool has_alpha = false;  // if not, the fourth channel is left out of the file
  std::span<const std::byte> pixels;
};

}  // namespace mote::app
