// Mixes in the bloom, and maps light with no upper bound onto an sRGB screen.

uniform sampler2D scene;
uniform sampler2D bloom;
uniform float scene_gain;
uniform float bloom_gain;
uniform vec3 background;  // linear
uniform ivec2 origin;

in vec2 uv;
out vec4 color;

void main() {
  vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy) - origin, 0).rgb * scene_gain +
               textureLod(bloom, uv, 0.0).rgb * bloom_gain;
  // Bright light spills into the other channels, as on film, so hot cores turn white.
  light += dot(light, vec3(0.02)) * min(dot(light, vec3(0.2)), 1.0);
  vec3 shown = mix(background, vec3(1.0), light / (light + exp2(-light)));

  vec3 encoded = mix(12.92 * shown, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
  // Less than half a level of noise hides the bands in a dark glow, and leaves flat colour flat.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  color = vec4(encoded + dither * (0.8 / 255.0), 1.0);
}
