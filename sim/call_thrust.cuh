// Turns Thrust's errors into ours.
#pragma once

#include <thrust/system_error.h>

#include "sim/cuda_check.h"

namespace mote::sim {

template <class Call>
auto call_thrust(const char* action, Call call) {
  try {
    return call();
  } catch (const thrust::system_error& error) {
    status_of(static_cast<cudaError_t>(error.code().value())).require(action);
    throw;
  }
}

}  // namespace mote::sim
