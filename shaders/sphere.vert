// Finds one sphere, for sphere.geom.

#include "particle.glsl"

out Sphere {
  vec4 ball;  // the centre in eye space, and the radius, which is 0 if it is not drawn
  vec3 albedo;
} sphere;

void main() {
  Particle particle = fetch_particle(gl_VertexID);
  Look look = look_of(particle);
  float depth = -particle.position.z;
  // Below half a pixel across, it would fall between the samples.
  float radius = 0.5 * max(look.size, 0.5 * depth / focal_pixels);
  bool shown = is_alive(particle) && look.size > 0.0 && depth - radius > near;
  sphere.ball = vec4(particle.position, shown ? radius : 0.0);
  sphere.albedo = look.color.rgb;
}
