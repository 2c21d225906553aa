// The three kinds of failure. Each message says what happened and what to try.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

namespace mote {

// A message for the user. It goes to stderr, since stdout is for results.
inline void tell(const std::string& message) { std::fprintf(stderr, "mote: %s\n", message.c_str()); }

// A scene, argument or file that the user can correct.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Something that this machine or build lacks: a driver, a display, memory.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A CUDA or GL call that should have worked. CUDA faults are sticky, so the process must end.
struct DeviceFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace mote
