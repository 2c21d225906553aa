// A picture that sprites are cut from.
#pragma once

#include <vector>

#include "sim/mesh/elements.h"

namespace mote::sim {

struct Texture {
  int width = 0;
  int height = 0;
  std::vector<Tint> pixels;  // rows from the top, with straight alpha in the highest byte
};

}  // namespace mote::sim
