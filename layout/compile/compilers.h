// Compiles the user's file, followed by a few lines of ours, into an object with debug information.
#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "layout/compile/build.h"
#include "layout/compile/scratch.h"

namespace mote::layout {

// A header can meet three hosts, and may be laid out differently by each.
enum class HostPass : std::uint8_t {
  plain,         // a .cpp file that includes it
  with_runtime,  // the same, after cuda_runtime.h, which gives `__host__` and `float4` a meaning
  nvcc,          // the host's half of a .cu file, where `__CUDACC__` is defined
};

struct Compiled {
  std::unique_ptr<Scratch> scratch;  // holds the object, and the links that its file names go through
  std::filesystem::path object;
  HostPass pass = HostPass::plain;
  std::string plain_error{};  // why a .cpp file could not compile it, if it took nvcc to
};

// These throw a CompileError with the compiler's own message.
Compiled compile_device(const Build& build, const std::string& probe, const std::stop_token& stop);

// Uses the first host pass that can compile the file. With `keep_unused_types`, the debug information has
// every type, and not only those that the probe mentions.
Compiled compile_host(const Build& build, const std::string& probe, bool keep_unused_types,
                      const std::stop_token& stop);

}  // namespace mote::layout
