// Places one sprite: as a GL point, or with QUADS for sprite.geom to make a quad of.

#include "particle.glsl"

#ifdef QUADS
out Sprite {
  vec4 color;
  vec3 middle;  // in pixels from the middle of the picture, and a depth
  vec3 streak;  // from there to the head
  vec2 up;      // the picture's own, of length 1
  vec2 aspect;
  vec2 radius;  // in pixels and in metres; 0 if the sprite is not drawn
  float picture;
} sprite;
#else
flat out vec4 color;
flat out vec2 ball;  // depth and radius
#endif

vec3 on_screen(vec3 eye) {
  float depth = max(-eye.z, near);
  return vec3(eye.xy * (focal_pixels / depth), depth);
}

#ifdef QUADS
// From the middle of the streak to its head. It reaches back no further than the birth, or the near plane.
vec3 streak_of(Particle particle) {
#ifdef STRETCH
  float seconds = min(numbers(kSpeeds).z + shutter, particle.age);
  float room = max(-particle.position.z - near, 0.0);
  if (-particle.velocity.z * seconds > room) seconds = room / -particle.velocity.z;
  return 0.5 * (on_screen(particle.position) - on_screen(particle.position - particle.velocity * seconds));
#else
  return vec3(0.0);
#endif
}

void choose_picture(Particle particle, vec2 streak) {
  vec4 picture = numbers(kPicture);
  vec2 up = length(streak) > 1e-3 ? normalize(streak) : vec2(0.0, 1.0);
  sprite.aspect = picture.yz;
  sprite.picture = picture.x;
#if defined(PUFFS) || defined(TEXTURES)
  if (picture.x != DISC) {
    vec4 ranges = numbers(kAngleAndSpin);
    float turns = draw_within(particle, ranges.xy, STREAM_ANGLE) +
                  draw_within(particle, ranges.zw, STREAM_SPIN) * particle.age;
    if (picture.x == PUFF) {
      float pick = draw_within(particle, vec2(0.0, 4.0), STREAM_PUFF);
      sprite.picture = PUFF - floor(pick);
      turns += pick;
    }
    // `stretch` points a picture along its way. The shutter only smears it.
    if (numbers(kSpeeds).z == 0.0) up = vec2(0.0, 1.0);
    float angle = fract(turns) * 6.2831853;
    up = up * cos(angle) + vec2(-up.y, up.x) * sin(angle);
  }
#endif
  sprite.up = up;
}
#endif

void main() {
  Particle particle = fetch_particle(gl_VertexID);
  Look look = look_of(particle);
  vec3 head = on_screen(particle.position);
  bool shown = is_alive(particle) && -particle.position.z > near && look.size > 0.0;

  float true_pixels = look.size * focal_pixels / head.z;
  float pixels = blurred(true_pixels, head.z);
  float share = true_pixels / pixels;
  vec4 faded = look.color * (share * share * near_fade(head.z));
  // A disc's profile averages a third, so with this it gives off its light times its area.
  if (numbers(kPicture).x == DISC && !covers()) faded *= 3.0;
  float metres = 0.5 * pixels * head.z / focal_pixels;

#ifdef QUADS
  vec3 streak = streak_of(particle);
  choose_picture(particle, streak.xy);
  sprite.color = faded;
  sprite.middle = head - streak;
  sprite.streak = streak;
  sprite.radius = shown ? vec2(0.5 * pixels, metres) : vec2(0.0);
#else
  color = faded;
  ball = vec2(head.z, metres);
  gl_PointSize = pixels;
  gl_Position = shown ? vec4(head.xy / half_viewport, 0.0, 1.0) : kNowhere;
#endif
}
