// For fragment shaders: the share of a ball round `depth` that is in front of the solids. So smoke fades into
// a floor, where a depth test would cut it off in a line.

#ifdef SOLIDS
uniform sampler2D depths;

float unhidden(float depth, float radius) {
  return smoothstep(-1.0, 1.0, clamp((texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r - depth) / radius, -1.0, 1.0));
}
#else
float unhidden(float depth, float radius) { return 1.0; }
#endif
