// The light that falls on spheres and colliders: a sun, the sky, and a little from the camera, so that no
// side is black. Needs camera.glsl.

const vec3 kSun = vec3(-0.424, 0.768, 0.48);  // the way to it, in the world

// `normal` has length 1. It and `position` are in eye space.
vec3 shaded(vec3 albedo, vec3 normal, vec3 position, float gloss) {
  vec3 sun = mat3(view) * kSun;
  vec3 to_eye = direction_of(-position);
  float facing = clamp(dot(normal, to_eye), 0.0, 1.0);
  float sunlit = max(dot(normal, sun), 0.0);
  float skyward = 0.5 + 0.5 * dot(normal, view[1].xyz);
  vec3 falling = vec3(1.0, 0.95, 0.87) * (1.15 * sunlit) + mix(vec3(0.05), vec3(0.26, 0.29, 0.36), skyward) + 0.14 * facing;

  float glint = pow(max(dot(normal, direction_of(sun + to_eye)), 1e-6), 90.0) * min(4.0 * sunlit, 1.0);
  float sheen = pow(max(1.0 - facing, 1e-6), 4.0) * skyward;
  return albedo * falling + gloss * (0.9 * glint + 0.12 * sheen);
}
