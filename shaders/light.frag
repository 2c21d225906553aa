// The points' picture, straight from its buffer.

uniform samplerBuffer light;
uniform int width;

out vec4 fragment;

void main() { fragment = texelFetch(light, int(gl_FragCoord.y) * width + int(gl_FragCoord.x)); }
