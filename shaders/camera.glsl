// The camera. In eye space it looks along -z, and a depth is a distance along that axis.

uniform mat4 view;
uniform float focal_pixels;
uniform float near;
uniform float focus;
uniform float aperture;
uniform float shutter;
uniform vec2 half_viewport;

// Drawn any smaller, a thing would flicker between pixel centres. So it is drawn larger and fainter.
const float kSmallestPixels = 3.0;
// Size 0 still lights a pixel on some drivers, so what is hidden leaves the clip volume instead.
const vec4 kNowhere = vec4(2.0, 2.0, 2.0, 1.0);

// The depth buffer holds near / depth, so nothing is too far away to draw.
vec4 clip_position(vec3 eye) {
  return vec4(eye.xy * focal_pixels / half_viewport, 2.0 * near + eye.z, -eye.z);
}

// How many pixels across a thing is drawn that is truly `pixels` across.
float blurred(float pixels, float depth) {
  return max(pixels + aperture * focal_pixels * abs(1.0 / depth - 1.0 / focus), kSmallestPixels);
}

float near_fade(float depth) { return smoothstep(near, 2.0 * near, depth); }

// Of length 1, or 0 where normalize() would give NaN.
vec3 direction_of(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-30)); }
