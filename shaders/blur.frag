// The mean of four bilinear taps on the diagonals. Bloom uses it both to shrink and to enlarge.

uniform sampler2D source;
uniform vec2 reach;
uniform float weight;

in vec2 uv;
out vec4 color;

void main() {
  vec2 mirrored = vec2(reach.x, -reach.y);
  vec3 sum = textureLod(source, uv + reach, 0.0).rgb + textureLod(source, uv - reach, 0.0).rgb +
             textureLod(source, uv + mirrored, 0.0).rgb + textureLod(source, uv - mirrored, 0.0).rgb;
  color = vec4(sum * (0.25 * weight), 0.0);
}
