// Paints four puffs of smoke, two by two. Red is the density, and green and blue are the way that the surface
// leans, for sprite.frag to light it by.

#define MOTE_HD
#include "hash.inl"

in vec2 uv;
out vec4 color;

float lattice(vec2 at) { return float(scramble(uint(at.x) + scramble(uint(at.y))) >> 8U) / 16777216.0; }

float value_noise(vec2 at) {
  vec2 cell = floor(at);
  vec2 share = smoothstep(0.0, 1.0, at - cell);
  return mix(mix(lattice(cell), lattice(cell + vec2(1.0, 0.0)), share.x),
             mix(lattice(cell + vec2(0.0, 1.0)), lattice(cell + vec2(1.0, 1.0)), share.x), share.y);
}

// A dome with billows on it.
float height(vec2 at, vec2 seed) {
  float sum = 0.72 - dot(at, at);
  float weight = 1.0;
  at *= 1.9;
  for (int octave = 0; octave < 5; ++octave) {
    sum += weight * (value_noise(at + seed) - 0.5);
    at = mat2(1.6, 1.2, -1.2, 1.6) * at;
    weight *= 0.5;
  }
  return sum;
}

void main() {
  const vec2 kStep = vec2(0.11, 0.0);
  vec2 at = fract(uv * 2.0) * 2.0 - 1.0;
  vec2 seed = 100.0 + 37.0 * floor(uv * 2.0);
  vec2 slope = vec2(height(at - kStep, seed) - height(at + kStep, seed),
                    height(at - kStep.yx, seed) - height(at + kStep.yx, seed)) / (2.0 * kStep.x);
  float density = smoothstep(-0.1, 1.1, height(at, seed)) * (1.0 - smoothstep(0.55, 0.97, length(at)));
  color = vec4(density, normalize(vec3(slope, 1.6)).xy, 1.0);
}
