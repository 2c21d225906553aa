// A vertex of a collider.

#include "camera.glsl"

layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;

uniform mat4 model;

out vec3 position;
out vec3 normal;
out vec3 local;

void main() {
  position = (view * model * vec4(own_position, 1.0)).xyz;
  normal = direction_of(mat3(view) * mat3(model) * own_normal);
  local = own_position;
  gl_Position = clip_position(position);
}
