// Mixes in the bloom, and maps light with no upper bound onto an sRGB screen.

uniform sampler2D scene;  // premultiplied: alpha is what hides the background, and added light has none
uniform sampler2D bloom;
uniform float scene_gain;
uniform float bloom_gain;
uniform vec3 background;  // linear
uniform ivec2 origin;
uniform bool linear;
uniform bool transparent;

in vec2 uv;
out vec4 color;

const float kLargestHalf = 65504.0;

// The least alpha that can carry `rgb`. With more, a glow would darken what it is laid over.
float alpha_for(vec3 rgb, float coverage) {
  return transparent ? clamp(max(max(rgb.r, rgb.g), rgb.b), coverage, 1.0) : 1.0;
}

void main() {
  vec4 here = texelFetch(scene, ivec2(gl_FragCoord.xy) - origin, 0);
  vec3 light = here.rgb * scene_gain + textureLod(bloom, uv, 0.0).rgb * bloom_gain;
  float coverage = clamp(here.a, 0.0, 1.0);
  vec3 behind = transparent ? vec3(0.0) : background * (1.0 - coverage);
  if (linear) {
    color = vec4(min(light + behind, kLargestHalf), alpha_for(light, coverage));
    return;
  }

  // Bright light spills into the other channels, as on film, so hot cores turn white.
  light += dot(light, vec3(0.02)) * min(dot(light, vec3(0.2)), 1.0);
  vec3 shown = mix(behind, vec3(1.0), light / (light + exp2(-light)));

  vec3 encoded = mix(12.92 * shown, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
  // Less than half a level of noise hides the bands in a dark glow, and leaves flat colour flat.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) * (0.8 / 255.0);
  float alpha = alpha_for(encoded, coverage);
  color = transparent ? vec4(encoded / max(alpha, 1e-9), alpha + dither) : vec4(encoded + dither, 1.0);
}
