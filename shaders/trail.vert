// One particle's trail, as a strip that faces the camera. It runs from the particle back through the samples
// of sim/drawing/trails.h. Between each two it has a bend, found from their velocities, so that a curve is
// round and a bounce is sharp, at the place where it happened.

#include "particle.glsl"

#ifdef ALPHA
layout(location = 0) in int sorted_place;
#endif

uniform usamplerBuffer samples;
uniform int sample_count;
uniform int newest;
uniform float newest_age;
uniform float stride_seconds;
uniform float trail_seconds;
uniform float trail_width;

out vec4 color;
out vec2 ribbon;  // from -1 to 1 across it, and from 1 at the particle to 0 at the end
out vec2 ball;

struct Knot {
  vec3 position;
  vec3 velocity;
  float lag;  // in seconds
  bool real;  // false if the particle was not yet born
};

// Knot 0 is the particle, and the rest are its samples.
Knot knot_of(Particle now, int number) {
  if (number == 0) return Knot(now.position, now.velocity, 0.0, true);
  int slots = int(words(kArrays).w);
  int first = (newest + sample_count + 1 - number) % sample_count * 2 * slots + now.index;
  Particle then = particle_of(now.index, uintBitsToFloat(texelFetch(samples, first)),
                              uintBitsToFloat(texelFetch(samples, first + slots)), 0U);
  float lag = newest_age + float(number - 1) * stride_seconds;
  bool same = is_alive(then) && abs(then.age + lag - now.age) < 0.02 * now.lifetime;
  return Knot(then.position, then.velocity, lag, same);
}

// Where the tangents at the two knots meet. That is a bounce's very corner, and a parabola passes half-way
// between there and the chord. `velocity` is that of the side asked for.
Knot bend_between(Knot late, Knot early, bool late_side) {
  float span = early.lag - late.lag;
  vec3 change = late.velocity - early.velocity;
  float back = dot(late.position - early.position - early.velocity * span, change) / max(dot(change, change), 1e-12);
  back = clamp(back, 0.0, span);
  vec3 corner = 0.5 * (late.position - late.velocity * back + early.position + early.velocity * (span - back));
  vec3 chord = mix(late.position, early.position, back / max(span, 1e-12));
  float sharp = smoothstep(0.05, 0.25, 1.0 - dot(direction_of(late.velocity), direction_of(early.velocity)));
  vec3 velocity = mix(0.5 * (late.velocity + early.velocity), late_side ? late.velocity : early.velocity, sharp);
  return Knot(mix(chord, corner, 0.5 + 0.5 * sharp), velocity, late.lag + back, true);
}

// Each piece has three stations: its later knot, and the two sides of its bend. Those past the end stay there.
Knot station_of(Particle particle, int station) {
  float reach = min(trail_seconds, particle.age);
  int last = clamp(int(ceil((reach - newest_age) / stride_seconds)), 0, sample_count - 1);
  if (!knot_of(particle, last).real) last -= 1;
  int piece = min(station / 3, last);
  int part = station - 3 * piece;

  Knot late = knot_of(particle, piece);
  if (part == 0) return late;
  Knot early = knot_of(particle, piece + 1);
  if (!early.real) {
    float since_birth = clamp(particle.age - late.lag, 0.0, early.lag - late.lag);
    early = Knot(late.position - late.velocity * since_birth, late.velocity, late.lag + since_birth, true);
  }
  if (part >= 3) return early;
  return bend_between(late, early, part == 1);
}

void main() {
#ifdef ALPHA
  Particle particle = fetch_particle(sorted_place);
#else
  segment = segments.x;
  Particle particle = fetch_particle(int(words(kArrays).x) + gl_InstanceID);
#endif
  color = vec4(0.0);
  ribbon = vec2(0.0);
  ball = vec2(1.0);
  gl_Position = kNowhere;
  if (!is_alive(particle)) return;

  Knot here = station_of(particle, gl_VertexID / 2);
  particle.velocity = here.velocity;
  Look look = look_of(particle);
  float depth = max(-here.position.z, near);
  float true_pixels = look.size * trail_width * focal_pixels / depth;
  float pixels = blurred(true_pixels, depth);
  float radius = 0.5 * pixels * depth / focal_pixels;
  float side = float(gl_VertexID & 1) * 2.0 - 1.0;

  // The profile across the ribbon averages 8 / 15.
  color = look.color * (true_pixels / pixels * (covers() ? 1.0 : 15.0 / 8.0));
  ribbon = vec2(side, 1.0 - here.lag / trail_seconds);
  ball = vec2(-here.position.z, radius);
  gl_Position = clip_position(here.position + direction_of(cross(here.velocity, here.position)) * (side * radius));
}
