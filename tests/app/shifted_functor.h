// A functor with a deliberate fault: the device pass sees a member that the host does not.
#pragma once

#include "sim/backend.h"
#include "sim/echo.h"

namespace mote::test {

struct Shifted {
  std::uint32_t* echo = nullptr;
  float x = 1;
#ifdef __CUDA_ARCH__
  float only_on_device = 0;
#endif
  float y = 2;
  float z = 3;
  float spare = 4;
#ifndef __CUDA_ARCH__
  float only_on_host = 5;  // keeps the sizes equal, so that the launch is legal
#endif

  static constexpr const char* kName = "shifted";
  static constexpr void describe(auto field) {
    field(&Shifted::x, sim::Param{.key = "x"});
    field(&Shifted::y, sim::Param{.key = "y"});
    field(&Shifted::z, sim::Param{.key = "z"});
  }
};

void launch_on_gpu(sim::Backend& backend, const Shifted& functor);

}  // namespace mote::test
