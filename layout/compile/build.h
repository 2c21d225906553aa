// A request's file and flags, checked and in one form: all that it takes to compile either side.
#pragma once

#include <chrono>

#include "layout/compile/flags.h"
#include "layout/request.h"

namespace mote::layout {

struct Build {
  std::filesystem::path file;  // absolute
  Flags host_flags;
  Flags device_flags;
  std::string arch;           // empty if nobody chose one
  std::string host_compiler;  // empty for the default
  std::string host_target;    // a whole triple, or empty for this machine
  bool nvcc_is_host = false;
  std::chrono::duration<double> time_limit;

  [[nodiscard]] bool targets_windows() const;
  [[nodiscard]] bool targets_32_bit_x86() const;
};

// Throws an InputError that names the option at fault.
Build plan_build(const Request& request);

}  // namespace mote::layout
