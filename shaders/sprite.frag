// A soft disc, a puff or a texture. Stretching spreads a sprite's light, and adds none.

#include "unhidden.glsl"

flat in vec4 color;
#ifdef QUADS
flat in vec4 form;
in vec2 corner;
in vec2 ball;
#else
flat in vec2 ball;
#endif
out vec4 fragment;

uniform sampler2D puffs;
uniform sampler2DArray textures;

float disc(vec2 at) {
  float inside = max(1.0 - dot(at, at), 0.0);
  return inside * inside;
}

// The mean of disc() as it moves along y from -reach to reach, which is a polynomial's integral.
float moving_disc(vec2 at, float reach) {
  float chord = max(1.0 - at.x * at.x, 0.0);  // half of it, squared
  vec2 ends = clamp(at.y * (1.0 + reach) + vec2(reach, -reach), -sqrt(chord), sqrt(chord));
  vec2 squares = ends * ends;
  vec2 sums = ends * (chord * chord + squares * (squares / 5.0 - chord * (2.0 / 3.0)));
  return max(sums.x - sums.y, 0.0) / (2.0 * reach);
}

#ifdef QUADS
vec4 picture() {
  float reach = form.y;
#ifdef STRETCH
  vec4 texel = vec4(reach < 0.01 ? disc(corner) : moving_disc(corner, reach));
#else
  vec4 texel = vec4(disc(corner));
#endif
  // Textures are read outside any branch, where their derivatives are defined.
#ifdef PUFFS
  int which = int(max(PUFF - form.x, 0.0));
  vec3 puff = texture(puffs, (corner + 1.0) * 0.25 + vec2(which & 1, which >> 1) * 0.5).rgb;
  float lit = clamp(0.68 + 0.65 * dot(puff.gb, form.zw), 0.0, 1.0);
  if (form.x <= PUFF) texel = vec4(vec3(lit), 1.0) * (puff.r / (1.0 + reach));
#endif
#ifdef TEXTURES
  vec4 painted = texture(textures, vec3(corner * vec2(0.5, -0.5) + 0.5, form.x));
  if (form.x >= 0.0) texel = painted / (1.0 + reach);
#endif
  return texel;
}
#else
vec4 picture() { return vec4(disc(gl_PointCoord * 2.0 - 1.0)); }
#endif

void main() { fragment = color * picture() * unhidden(ball.x, ball.y); }
