// A ribbon with soft sides, which fades towards its end.

#include "camera.glsl"
#include "unhidden.glsl"

in vec4 color;
in vec2 ribbon;
in vec2 ball;
out vec4 fragment;

void main() {
  float strength = max(1.0 - ribbon.x * ribbon.x, 0.0) * clamp(ribbon.y, 0.0, 1.0);
  fragment = max(color, 0.0) * (strength * strength * near_fade(ball.x) * unhidden(ball.x, max(ball.y, 1e-12)));
}
