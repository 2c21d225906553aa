// What the lessons' code needs in order to be compiled twice: by the host compiler and by nvcc.
//
// The files in this folder are also built into the program as text. A lesson shows the lines that follow a
// [broken], [fixed] or [both] mark, up to the next mark, so what is shown is what was compiled.
#pragma once

#include <cstdint>
#include <cstring>

#include "sim/portable.h"

// The two compilers disagree about these types on purpose. Under one name, the linker would merge what each
// of them made of a template.
#ifdef __CUDACC__
#define MOTE_SIDE nvcc_side
#else
#define MOTE_SIDE host_side
#endif

// For a `Fields::visit(value, read)`. The host lists what it sends with it, and a kernel what it finds.
#define MOTE_READ(path) read(#path, value.path)

#if !MOTE_HAS_CUDA
struct float3 {  // NOLINT(readability-identifier-naming): CUDA's name
  float x, y, z;
};
#endif
