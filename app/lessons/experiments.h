// What each lesson runs.
#pragma once

#include <filesystem>

#include "app/lessons/gpu.h"

namespace mote::lessons {

// What this machine offers to an experiment.
struct Lab {
  Gpu* gpu = nullptr;  // with none, lessons replay
  bool has_gl_context = false;
  std::filesystem::path program = "/proc/self/exe";  // `mote`, for a child process
};

using Experiment = Outcome(const Lab& lab, Variant variant);

// In struct_experiments.cpp
Experiment run_functor_shift, run_struct_size, run_array_stride, run_arch_only_member;
// In packed_experiments.cpp
Experiment run_packed_arguments, run_nan_from_int;
// In hardware_experiments.cpp
Experiment run_texture_read, run_misaligned_load, run_vector_loads;
// In std140_experiment.cpp
Experiment run_std140;

// The child process's part of run_misaligned_load(). It prints its findings, and leaves CUDA unusable.
void fault_this_process(Gpu& gpu);
constexpr const char* kFaultOption = "--fault-this-process";

// An outcome with only its source, for an experiment that can be replayed through `device`.
Outcome begin_outcome(const Lab& lab, const layout::TypeLayout& device);

}  // namespace mote::lessons
