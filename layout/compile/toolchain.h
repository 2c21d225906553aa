// Finds the compilers: those that Mote was built with, or else those beside it or on the PATH.
// MOTE_NVCC, MOTE_CXX and MOTE_CLANG name others. A missing one is a CannotTell that names it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mote::layout {

std::filesystem::path find_nvcc();
std::filesystem::path find_host_compiler();
std::filesystem::path find_clang();

// A compiler that the user named, so a missing one is an InputError.
std::filesystem::path find_named_compiler(const std::string& name);

// What nvcc searches by itself: CUDA's headers, Thrust and libcu++.
std::vector<std::filesystem::path> cuda_include_dirs();

// Where GLM, Eigen and other installed libraries are, to be searched last.
std::vector<std::filesystem::path> library_include_dirs();

// Whether a header belongs to a compiler or an installed library, and so is not the user's to edit.
bool is_installed_header(const std::filesystem::path& file);

}  // namespace mote::layout
