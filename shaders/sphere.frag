// Meets a pixel's ray with a sphere, which gives the true outline, normal and depth with no triangles.

#include "camera.glsl"
#include "shading.glsl"

flat in vec4 ball;
flat in vec3 albedo;
in vec3 from_centre;
out vec4 fragment;

const float kLargestHalf = 65504.0;

void main() {
  vec3 ray = direction_of(ball.xyz + from_centre);
  // In radii from the centre, so that a small sphere far away loses no digits.
  vec3 nearest = (from_centre - ray * dot(from_centre, ray)) / ball.w;
  float miss = length(nearest);
  float radius_pixels = ball.w * focal_pixels / -ball.z;
  float coverage = min((1.0 - miss) * radius_pixels + 0.5, min(2.0 * radius_pixels, 1.0));
  if (coverage <= 0.0) discard;

  vec3 normal = direction_of(nearest - ray * sqrt(max(1.0 - miss * miss, 0.0)));
  vec3 position = ball.xyz + normal * ball.w;
  // A glint on a sphere of a few pixels would only flicker.
  vec3 light = shaded(albedo, normal, position, smoothstep(2.0, 8.0, radius_pixels));
  gl_FragDepth = near / -position.z;
  fragment = vec4(min(light, kLargestHalf), coverage);
}
