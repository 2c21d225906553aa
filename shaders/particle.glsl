// For vertex shaders: a particle straight from its two float4s, and its look from its emitter's style.
//
// One emitter's particles arrive as attributes, with the style in a uniform block. With PULLED, a shader
// fetches both for itself, so that one draw can take any particles in any order.

#define MOTE_HD
#include "hash.inl"
#include "camera.glsl"

// The rows of a style, as render/style.h lays them out.
const int kKeyAndThisLap = 0;
const int kLastLapAndTurn = 1;
const int kArrays = 2;
const int kSizeAndBrightness = 3;
const int kAngleAndSpin = 4;
const int kSpeeds = 5;
const int kPicture = 6;
const int kOverLife = 16;
const int kBySpeed = kOverLife + LOOK_SAMPLES;
const int kOpacities = kBySpeed + LOOK_SAMPLES;

struct Particle {
  int index;      // in its segment
  vec3 position;  // in eye space
  vec3 velocity;
  float age;
  float lifetime;
  uint tint;
};

Particle particle_of(int index, vec4 first, vec4 second, uint tint) {
  return Particle(index, (view * vec4(first.xyz, 1.0)).xyz, mat3(view) * second.xyz, first.w, second.w, tint);
}

#ifdef PULLED
uniform usamplerBuffer page;
uniform usamplerBuffer styles;
uniform ivec2 segments;  // the first and the last that the draw is for

int segment;

uvec4 words(int row) { return texelFetch(styles, segment * STYLE_ROWS + row); }

// `place` is where the position is in the page. A place outside `segments` gives a dead particle.
Particle fetch_particle(int place) {
  int low = segments.x;
  int high = segments.y;
  while (low < high) {
    segment = (low + high + 1) / 2;
    if (int(words(kArrays).x) <= place) {
      low = segment;
    } else {
      high = segment - 1;
    }
  }
  segment = low;
  ivec4 arrays = ivec4(words(kArrays));
  int index = clamp(place - arrays.x, 0, arrays.w - 1);
  vec4 second = uintBitsToFloat(texelFetch(page, arrays.y + index));
  uint tint = arrays.z == 0 ? 0xffffffffU : texelFetch(page, arrays.z + index / 4)[index % 4];
  return particle_of(index, uintBitsToFloat(texelFetch(page, arrays.x + index)),
                     index == place - arrays.x ? second : vec4(0.0), tint);
}
#else
layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_lifetime;
#ifdef TINTS
layout(location = 2) in uint own_tint;
#else
const uint own_tint = 0xffffffffU;
#endif

layout(std140) uniform Style { uvec4 rows[STYLE_ROWS]; };

uvec4 words(int row) { return rows[row]; }

Particle fetch_particle(int index) { return particle_of(index, position_age, velocity_lifetime, own_tint); }
#endif

vec4 numbers(int row) { return uintBitsToFloat(words(row)); }

float draw_within(Particle particle, vec2 range, uint stream) {
  uvec4 key = words(kKeyAndThisLap);
  uvec4 last = words(kLastLapAndTurn);
  uvec2 lap = particle.index <= int(last.z) ? key.zw : last.xy;
  uint low = lap.x + uint(particle.index);
  uint bits = random_bits(key.x, key.y, low, lap.y + uint(low < lap.x), stream);
  return mix(range.x, range.y, float(bits >> 8U) / 16777216.0);
}

vec4 table_at(int table, float row) {
  int below = min(int(row), LOOK_SAMPLES - 2);
  return mix(numbers(table + below), numbers(table + below + 1), row - float(below));
}

vec3 linear_light_of(uint tint) {
  vec3 srgb = vec3((uvec3(tint) >> uvec3(0U, 8U, 16U)) & 255U) / 255.0;
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

bool is_alive(Particle particle) { return particle.age < particle.lifetime; }

struct Look {
  vec4 color;  // light, and how much of what is behind it is covered
  float size;
};

Look look_of(Particle particle) {
  float row = is_alive(particle) ? particle.age / particle.lifetime * float(LOOK_SAMPLES - 1) : 0.0;
  vec4 now = table_at(kOverLife, row);
  vec4 ranges = numbers(kSizeAndBrightness);
  vec4 color = vec4(now.rgb * draw_within(particle, ranges.zw, STREAM_BRIGHTNESS), 0.0);
#ifdef TINTS
  color.rgb *= linear_light_of(particle.tint);
#endif
#ifdef BY_SPEED
  vec4 speeds = numbers(kSpeeds);
  float speed_row = (length(particle.velocity) - speeds.x) * speeds.y;
  color.rgb *= table_at(kBySpeed, clamp(speed_row, 0.0, float(LOOK_SAMPLES - 1))).rgb;
#endif
#ifdef ALPHA
  int below = min(int(row), LOOK_SAMPLES - 2);
  int above = below + 1;
  color.a = mix(numbers(kOpacities + below / 4)[below % 4], numbers(kOpacities + above / 4)[above % 4],
                row - float(below));
#endif
  return Look(color, now.w * draw_within(particle, ranges.xy, STREAM_SIZE));
}

bool covers() { return numbers(kSpeeds).w != 0.0; }
