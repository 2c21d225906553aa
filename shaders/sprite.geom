// Makes a sprite's quad: turned, and then pulled out along its streak.

#include "camera.glsl"
#include "shading.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

in Sprite {
  vec4 color;
  vec3 middle;
  vec3 streak;
  vec2 up;
  vec2 aspect;
  vec2 radius;
  float picture;
} sprite[];

flat out vec4 color;
flat out vec4 form;  // the picture, half the streak in radii, and where the sun is in the picture
out vec2 corner;
out vec2 ball;

void main() {
  float radius = sprite[0].radius.x;
  if (!(radius > 0.0)) return;
  vec3 streak = sprite[0].streak;
  vec2 along = direction_of(vec3(streak.xy, 0.0)).xy;
  float reach = length(streak.xy) / radius;
  mat2 turn = mat2(sprite[0].up.y, -sprite[0].up.x, sprite[0].up);

  for (int vertex = 0; vertex < 4; ++vertex) {
    vec2 sides = vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
    vec2 offset = turn * (sides * sprite[0].aspect);
    float ahead = dot(offset, along);
    color = sprite[0].color;
    form = vec4(sprite[0].picture, reach, (mat3(view) * kSun).xy * turn);
    corner = sides;
    ball = vec2(sprite[0].middle.z + streak.z * clamp(ahead, -1.0, 1.0), sprite[0].radius.y);
    gl_Position = vec4((sprite[0].middle.xy + offset * radius + streak.xy * ahead) / half_viewport, 0.0, 1.0);
    EmitVertex();
  }
}
