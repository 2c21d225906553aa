// A uniform block, and the struct that is meant to mirror it.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::std140 {

// clang-format off
// [both]
constexpr auto kBlock = R"(layout(std140) uniform Look {
  vec3 axis;
  vec3 tint;
  float speeds[2];
};)";
// [end]

namespace broken {
// [broken]
struct Float { float x; };
struct Look {
  float3 axis;
  float3 tint;
  Float speeds[2];
};
// [end]
}

namespace fixed {
// [fixed]
struct alignas(16) Float { float x; };
struct Look {
  alignas(16) float3 axis;
  alignas(16) float3 tint;
  Float speeds[2];
};
// [end]
}
// clang-format on

// The names are GLSL expressions too.
struct Fields {
  template <class Look, class Read>
  static void visit(const Look& value, Read& read) {
    MOTE_READ(axis.x), MOTE_READ(axis.y), MOTE_READ(axis.z);
    MOTE_READ(tint.x), MOTE_READ(tint.y), MOTE_READ(tint.z);
    read("speeds[0]", value.speeds[0].x), read("speeds[1]", value.speeds[1].x);
  }
};

}  // namespace mote::lessons::inline MOTE_SIDE::std140
