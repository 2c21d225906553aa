// Places one sprite straight from a particle's two float4s. Built twice: as a point, and with QUADS as an
// instanced quad. sim/hash.inl and the constants in capitals are put in front of this text.

layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_lifetime;

uniform mat4 view;
uniform float focal_pixels;
uniform float near;
uniform float focus;
uniform float aperture;
uniform vec2 half_viewport;

uniform uvec2 key;
uniform uvec2 this_lap;  // the birth number of the first vertex, were it born on this lap of the ring
uniform uvec2 last_lap;
uniform int last_of_this_lap;

uniform vec2 size;
uniform vec2 brightness;
uniform vec4 over_life[LOOK_SAMPLES];

flat out vec3 light;
#ifdef QUADS
out vec2 corner;
#define INDEX gl_InstanceID
#else
#define INDEX gl_VertexID
#endif

float draw_within(vec2 range, uint stream) {
  uvec2 lap = INDEX <= last_of_this_lap ? this_lap : last_lap;
  uint low = lap.x + uint(INDEX);
  uint bits = random_bits(key.x, key.y, low, lap.y + uint(low < lap.x), stream);
  return mix(range.x, range.y, float(bits >> 8U) / 16777216.0);
}

void main() {
  vec3 eye = (view * vec4(position_age.xyz, 1.0)).xyz;
  float depth = max(-eye.z, near);
  bool shown = position_age.w < velocity_lifetime.w && -eye.z > near;

  float at = shown ? position_age.w / velocity_lifetime.w * float(LOOK_SAMPLES - 1) : 0.0;
  int below = min(int(at), LOOK_SAMPLES - 2);
  vec4 look = mix(over_life[below], over_life[below + 1], at - float(below));

  // A smaller sprite would flicker between pixel centres, so it is drawn larger and fainter.
  float true_pixels = draw_within(size, STREAM_SIZE) * look.w * focal_pixels / depth;
  float defocus = aperture * focal_pixels * abs(1.0 / depth - 1.0 / focus);
  float pixels = max(true_pixels + defocus, SMALLEST_PIXELS);
  float fade = (true_pixels * true_pixels) / (pixels * pixels) * smoothstep(near, 2.0 * near, depth);
  light = look.rgb * (draw_within(brightness, STREAM_BRIGHTNESS) * fade);

  vec2 centre = eye.xy * (focal_pixels / depth);
#ifdef QUADS
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  centre += corner * (0.5 * pixels);
#else
  gl_PointSize = pixels;
#endif
  // Size 0 still lights a pixel on some drivers, so hidden sprites leave the clip volume instead.
  gl_Position = shown ? vec4(centre / half_viewport, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
