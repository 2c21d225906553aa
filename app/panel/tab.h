#pragma once

#include <cstdint>

namespace mote::app {

// With `none`, the picture has the whole screen.
enum class Tab : std::uint8_t { scene, layout, status, lessons, output, none };

}  // namespace mote::app
