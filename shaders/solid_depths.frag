// The depth of the solids at each pixel. On an edge it is the furthest sample's, so that no gap shows between
// a solid and what passes behind it.

#include "camera.glsl"

uniform sampler2DMS nearness;

out vec4 depth;

void main() {
  float least = 1.0;
  for (int index = 0; index < SAMPLES; ++index)
    least = min(least, texelFetch(nearness, ivec2(gl_FragCoord.xy), index).r);
  depth = vec4(near / max(least, 1e-12));
}
