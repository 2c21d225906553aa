// Stand-ins for the CUDA driver and for interop, in which any call can be made to fail.
// The "GPU" is the CPU back end, and "mapping" is glMapBuffer, so frames are really drawn.
#pragma once

#include <limits>

#include "app/platform.h"

namespace mote::test {

struct FakeMachine {
  int driver_version = 13000;
  int capability = 90;
  std::size_t memory = std::size_t{1} << 30U;
  int count_error = 0;
  int trial_error = 0;
  int register_error = 0;
  int map_error = 0;
  int calls_until_fault = std::numeric_limits<int>::max();  // from then on, every call fails

  int registered = 0;
  int unregistered = 0;
  int unregistered_too_late = 0;  // when the buffer or the context was already gone
  int maps = 0;
  int unmaps = 0;

  // The first failure is 719 and the later ones 999, so that a test can tell which is reported.
  sim::CudaStatus call(int error = 0) {
    if (--calls_until_fault < 0) error = calls_until_fault == -1 ? 719 : 999;
    return {error, "injected"};
  }
};

app::Platform fake_platform(FakeMachine& machine);

}  // namespace mote::test
