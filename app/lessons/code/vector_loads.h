// Four ways to store a particle, and a load of each.
#pragma once

#include "app/lessons/code/prelude.h"

namespace mote::lessons::inline MOTE_SIDE::vector_loads {

// clang-format off
// [broken]
struct Quad { float x, y, z, w; };  // aligned to 4

MOTE_HD float load(const Quad* quads, int i) {
  const Quad p = quads[i];
  return p.x + p.y + p.z + p.w;
}
MOTE_HD float load(const float3* triples, int i) {
  const float3 p = triples[i];
  return p.x + p.y + p.z;
}
// [end]

// [fixed]
struct Arrays { const float *x, *y, *z, *w; };

MOTE_HD float load(const float4* vectors, int i) {
  const float4 p = vectors[i];  // aligned to 16
  return p.x + p.y + p.z + p.w;
}
MOTE_HD float load(Arrays p, int i) {
  return p.x[i] + p.y[i] + p.z[i] + p.w[i];
}
// [end]
// clang-format on

}  // namespace mote::lessons::inline MOTE_SIDE::vector_loads
