// How open to the sky each pixel of the solids is, which is what gives a heap of spheres its depth.
// Each pixel of a block of four by four looks in other directions, and solid_colors.frag averages the block.

#include "camera.glsl"

uniform sampler2D depths;
uniform float hollow_metres;  // how far to look

out vec4 openness;

const int kPairs = 4;

float nearness_at(vec2 offset) {
  return 1.0 / textureLod(depths, (gl_FragCoord.xy + offset) / (2.0 * half_viewport), 0.0).r;
}

void main() {
  float depth = 1.0 / nearness_at(vec2(0.0));
  float reach = max(min(hollow_metres * focal_pixels / depth, 0.15 * half_viewport.y), 4.0);
  ivec2 in_block = ivec2(gl_FragCoord.xy) & 3;
  float shift = (float((in_block.x * 4 + in_block.y) * 7 & 15) + 0.5) / 16.0;
  float angle = float(in_block.x * 4 + in_block.y) * (3.14159265 / 16.0);
  vec2 way = vec2(cos(angle), sin(angle));

  float shut = 0.0;
  for (int pair = 0; pair < kPairs; ++pair) {
    float share = (float(pair) + 0.5 + shift) / (float(kPairs) + 0.5);
    vec2 offset = round(way * (reach * share));
    // The mean of two opposite neighbours is nearer than the middle in a hollow, and never on a plane.
    float rise = (0.5 * (nearness_at(offset) + nearness_at(-offset)) * depth - 1.0) * focal_pixels / reach;
    shut += clamp(rise / share - 0.05, 0.0, 1.0) * (1.0 - smoothstep(1.0, 3.0, rise));
    way = mat2(-0.737, 0.675, -0.675, -0.737) * way;
  }
  openness = vec4(1.0 - 0.9 * shut / float(kPairs));
}
