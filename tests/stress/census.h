// Counts what the process holds, below the code that is being tested: in malloc, in CUDA and in OpenGL.
#pragma once

#include <cstdint>

namespace mote::test {

struct Census {
  std::int64_t host_bytes = 0;    // the GL driver's too
  std::int64_t device_bytes = 0;  // and pinned ones
  std::int64_t shared_with_cuda = 0;
  std::int64_t gl_objects = 0;
};

// A GL context must be current.
Census take_census();

}  // namespace mote::test
