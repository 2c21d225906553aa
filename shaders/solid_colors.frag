// Averages the solids' samples, and darkens hollows, which is what gives a heap of spheres its depth.

#include "camera.glsl"

uniform sampler2DMS colors;
uniform sampler2D depths;
uniform float hollow_metres;  // how far to look for what shuts out the sky; 0 for not at all

out vec4 fragment;

const int kPairs = 6;

float nearness_at(vec2 pixel) { return 1.0 / textureLod(depths, pixel / (2.0 * half_viewport), 0.0).r; }

// The mean of two opposite neighbours is nearer than the middle in a hollow, and never on a plane.
float openness() {
  float depth = 1.0 / nearness_at(gl_FragCoord.xy);
  float reach = clamp(hollow_metres * focal_pixels / depth, 3.0, 0.15 * half_viewport.y);
  float angle = 6.2831853 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  vec2 way = vec2(cos(angle), sin(angle));
  float shut = 0.0;
  for (int pair = 0; pair < kPairs; ++pair) {
    vec2 offset = round(way * (reach * (float(pair) + 1.0) / float(kPairs)));
    float mean = 0.5 * (nearness_at(gl_FragCoord.xy + offset) + nearness_at(gl_FragCoord.xy - offset));
    float rise = (mean * depth - 1.0) * focal_pixels / reach;  // in reaches
    shut += clamp(rise * float(kPairs) / (float(pair) + 1.0), 0.0, 1.0) * (1.0 - smoothstep(1.0, 3.0, rise));
    way = mat2(-0.737, 0.675, -0.675, -0.737) * way;
  }
  return 1.0 - 0.85 * shut / float(kPairs);
}

void main() {
  vec4 sum = vec4(0.0);
  for (int index = 0; index < SAMPLES; ++index) sum += texelFetch(colors, ivec2(gl_FragCoord.xy), index);
  fragment = sum / float(SAMPLES);
#ifdef HOLLOWS
  if (fragment.a > 0.0) fragment.rgb *= openness();
#endif
}
