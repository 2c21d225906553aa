#include "layout/compile/build.h"

#include <fmt/format.h>

#include <regex>

#include "layout/compile/compile_commands.h"
#include "layout/compile/scratch.h"
#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxNameLength = 4096;

void require(bool condition, const std::string& message) {
  if (!condition) throw InputError(message);
}

// The name goes into a source file, where it must stay a name.
void check_name(const char* option, const std::string& name) {
  require(name.size() <= kMaxNameLength,
          fmt::format("{} is longer than {} characters", option, kMaxNameLength));
  require(name.find_first_of(std::string_view(";{}#\\\"\r\n\0", 9)) == std::string::npos &&
              !contains(name, "//") && !contains(name, "/*"),
          fmt::format("{} takes one C++ name, such as 'sim::Step<float>', not {:?}", option, name));
}

void check_options(const Request& request) {
  check_name("--type", request.type);
  check_name("--kernel", request.kernel);
  require(request.type.empty() || request.kernel.empty(), "give --type or --kernel, not both");
  require(!request.packed || !request.dtype, "give --packed or --dtype, not both");
  require(!request.align_dtype || request.dtype, "--align goes with --dtype");
  if (request.packed || request.dtype) {
    require(!request.type.empty() || !request.kernel.empty(),
            "--packed and --dtype need a --type or a --kernel");
    require(request.host_target.empty() && request.host_compiler.empty() && request.host_flags.empty(),
            "with --packed or --dtype the host is Python, so the --host options do not apply");
  }
  require(request.time_limit_seconds > 0, "--time-limit must be more than 0 seconds");
}

std::string checked_arch(const std::string& arch) {
  require(arch.empty() || (arch.size() < 16 && std::regex_match(arch, std::regex("(sm_)?[0-9]{2,3}[af]?"))),
          fmt::format("--arch takes a GPU architecture such as sm_90, not {:?}", arch));
  return arch.empty() || arch.starts_with("sm_") ? arch : "sm_" + arch;
}

std::string checked_target(const std::string& target) {
  if (target.empty()) return target;
  std::string triple = contains(target, "-") ? target : target + "-linux-gnu";
  require(is_plain(triple) && (contains(triple, "-linux") || contains(triple, "-windows-msvc")),
          fmt::format("--host-target takes a Linux or MSVC triple, such as aarch64-linux-gnu or "
                      "x86_64-pc-windows-msvc, not {:?}",
                      target));
  return triple;
}

void append(Flags& flags, const Flags& more) {
  const Flags normal = normalise_flags(more, fs::current_path());
  flags.insert(flags.end(), normal.begin(), normal.end());
}

}  // namespace

bool Build::targets_windows() const { return contains(host_target, "-windows"); }

bool Build::targets_32_bit_x86() const {
  return host_target.starts_with('i') && contains(host_target, "86-");
}

Build plan_build(const Request& request) {
  check_options(request);
  read_text(request.file);  // refuses what no compiler should be given
  const fs::path absolute = fs::absolute(request.file);
  const fs::path file = canonical(absolute.parent_path()) / absolute.filename();

  ProjectFlags flags;
  if (!request.compile_commands.empty()) flags = read_compile_commands(request.compile_commands, file);
  Flags shared;
  for (const std::string& folder : request.include_dirs) shared.insert(shared.end(), {"-I", folder});
  for (const std::string& define : request.defines) shared.insert(shared.end(), {"-D", define});
  append(flags.host, shared);
  append(flags.device, shared);
  append(flags.host, request.host_flags);
  append(flags.device, request.device_flags);

  const bool names_nvcc = fs::path(request.host_compiler).filename() == "nvcc";
  require(!names_nvcc || request.host_target.empty(), "nvcc cannot compile for another --host-target");
  return {.file = file,
          .host_flags = flags.host,
          .device_flags = flags.device,
          .arch = checked_arch(request.arch.empty() ? flags.arch : request.arch),
          .host_compiler = names_nvcc ? "" : request.host_compiler,
          .host_target = checked_target(request.host_target),
          .nvcc_is_host = names_nvcc || (file.extension() == ".cu" && request.host_target.empty()),
          .time_limit = std::chrono::duration<double>(request.time_limit_seconds)};
}

}  // namespace mote::layout
