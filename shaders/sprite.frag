// A soft disc. Its profile averages 1, so a sprite gives off its light times its area.

flat in vec3 light;
#ifdef QUADS
in vec2 corner;
#endif
out vec4 color;

void main() {
#ifndef QUADS
  vec2 corner = gl_PointCoord * 2.0 - 1.0;
#endif
  float inside = max(1.0 - dot(corner, corner), 0.0);
  color = vec4(light * (3.0 * inside * inside), 0.0);
}
