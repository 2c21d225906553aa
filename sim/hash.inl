// The random-number hash, in the common subset of C++ and GLSL: the vertex shader must draw the very sizes
// that an export writes. The includer defines `uint` and MOTE_HD.

// The "lowbias32" constants, which Chris Wellons found by search.
MOTE_HD uint scramble(uint x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

// 32 random bits for one emitter (key), one particle (birth number) and one purpose (stream).
MOTE_HD uint random_bits(uint key_low, uint key_high, uint birth_low, uint birth_high, uint stream) {
  uint particle = scramble(birth_low + key_low) ^ (birth_high * 0x85ebca6bU);
  return scramble(scramble(particle + stream * 0x9e3779b9U) + key_high);
}
