// What to check, and how to compile it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::layout {

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{64} << 20;

struct Request {
  std::filesystem::path file{};
  // With neither, every struct that the file defines.
  std::string type{};
  std::string kernel{};

  std::vector<std::string> include_dirs{};
  std::vector<std::string> defines{};  // NAME or NAME=VALUE
  std::vector<std::string> host_flags{};
  std::vector<std::string> device_flags{};
  std::filesystem::path compile_commands{};  // the file, or its folder
  std::string arch{};                        // empty for sm_90
  std::string host_compiler{};               // `nvcc` means nvcc's own host pass
  std::string host_target{};

  // Either takes the place of the host compiler.
  std::optional<std::string> packed{};
  std::optional<std::string> dtype{};
  bool align_dtype = false;

  double time_limit_seconds = 120;  // for each run of a compiler
  bool find_fix = true;
};

}  // namespace mote::layout
