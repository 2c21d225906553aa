// Shades a collider. An endless plane is a pool of light, which fades into the background.

#include "camera.glsl"
#include "shading.glsl"

uniform vec3 albedo;
uniform bool endless;

in vec3 position;
in vec3 normal;
in vec3 local;
out vec4 fragment;

void main() {
  // A mesh with no normals is shaded flat. So is a face that is far from its corners' normals: a hard edge.
  vec3 face = direction_of(cross(dFdx(position) * focal_pixels, dFdy(position) * focal_pixels));
  float agreement = dot(direction_of(normal), face);
  vec3 towards = abs(agreement) > 0.85 ? direction_of(normal) * sign(agreement) : face;

  float coverage = 1.0;
  if (endless) {
    float out_there = dot(local, local);
    coverage = (1.0 - smoothstep(0.0, 1.0, out_there)) / max(24.0 * out_there * (1.0 + 8.0 * out_there) + 0.9, 1.0);
  }
  fragment = vec4(shaded(albedo, towards, position, endless ? 0.0 : 0.2), 1.0) * coverage;
}
