// A quad through a sphere's centre, square to the line of sight, that just holds the sphere's outline.

#include "camera.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

in Sphere {
  vec4 ball;
  vec3 albedo;
} sphere[];

flat out vec4 ball;
flat out vec3 albedo;
out vec3 from_centre;

void main() {
  vec3 centre = sphere[0].ball.xyz;
  float radius = sphere[0].ball.w;
  if (!(radius > 0.0)) return;
  float sine = radius / length(centre);
  float extent = radius * inversesqrt(max(1.0 - sine * sine, 1e-6)) - 0.5 * centre.z / focal_pixels;
  vec3 right = direction_of(vec3(-centre.z, 0.0, centre.x));
  vec3 up = cross(right, direction_of(centre));

  for (int vertex = 0; vertex < 4; ++vertex) {
    vec2 sides = (vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0) * extent;
    vec3 offset = right * sides.x + up * sides.y;
    ball = sphere[0].ball;
    albedo = sphere[0].albedo;
    from_centre = offset;
    gl_Position = clip_position(centre + offset);
    EmitVertex();
  }
}
