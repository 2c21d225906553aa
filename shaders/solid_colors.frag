// Averages the solids' samples, and with HOLLOWS darkens what hollows.frag found shut in.

uniform sampler2DMS colors;
uniform sampler2D hollows;

in vec2 uv;
out vec4 fragment;

void main() {
  vec4 sum = vec4(0.0);
  for (int index = 0; index < SAMPLES; ++index) sum += texelFetch(colors, ivec2(gl_FragCoord.xy), index);
  fragment = sum / float(SAMPLES);
#ifdef HOLLOWS
  // Each tap falls between four pixels.
  vec2 pixel = 1.0 / vec2(textureSize(hollows, 0));
  float openness = 0.0;
  for (int tap = 0; tap < 4; ++tap)
    openness += textureLod(hollows, uv + (vec2(tap & 1, tap >> 1) * 2.0 - 1.5) * pixel, 0.0).r;
  fragment.rgb *= 0.25 * openness;
#endif
}
