#include "layout/compile/compilers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "layout/compile/foreign_headers.h"
#include "layout/compile/probe.h"
#include "layout/compile/process.h"
#include "layout/compile/toolchain.h"
#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDefaultArch = "sm_90";
constexpr std::size_t kMaxMessageLines = 40;

// nvcc leaves a __grid_constant__ parameter out of the debug information. It lies in the same place without.
constexpr const char* kDevicePrelude = "#undef __grid_constant__\n#define __grid_constant__\n";
constexpr const char* kRuntimePrelude = "#include <cuda_runtime.h>\n#include <device_launch_parameters.h>\n";

// One run of a compiler, in a folder of its own.
class Job {
 public:
  Job(const Build& build, const Flags& given) : build_(build) {
    for (const std::string& flag : given) {
      const auto with_path = as_path_flag(flag);
      if (is_standard_flag(flag)) {
        standard = flag;
      } else if (!with_path) {
        flags.push_back(flag);
      } else if (with_path->option == "-include") {
        includes_ += fmt::format("#include \"{}\"\n", plain(with_path->path));
      } else {
        flags.push_back(with_path->option + plain(with_path->path));
      }
    }
    includes_ += fmt::format("#include \"{}\"\n", plain(build.file));
    // A file that is reached through a link must still find its neighbours.
    if (!is_plain(build.file.filename().string()))
      flags.push_back("-iquote" + plain(build.file.parent_path()));
  }

  [[nodiscard]] const fs::path& folder() const { return scratch_->path(); }
  std::string plain(const fs::path& path) { return path.is_absolute() ? scratch_->plain_path(path) : path; }

  void search(const char* option, const std::vector<fs::path>& folders) {
    for (const fs::path& searched : folders) flags.push_back(option + plain(searched));
  }

  Compiled run(Flags command, const char* source_name, const char* prelude, const std::string& probe,
               const std::stop_token& stop) {
    const fs::path source = folder() / source_name;
    const fs::path object = folder() / "probe.o";
    write_text(source, prelude + includes_ + probe);
    command.insert(command.end(), {standard, "-w", source, "-o", object});
    const Exit exit = run_process(command, folder(), build_.time_limit, stop);
    if (exit.status != 0 || !exists(object)) {
      std::vector<std::string> lines =
          split_lines(trim(replace_all(scratch_->with_real_paths(exit.output), kOptionFolder, "")));
      lines.resize(std::min(lines.size(), kMaxMessageLines));
      if (lines.empty()) lines = {fmt::format("it wrote no object, and ended with status {}", exit.status)};
      throw CompileError(fmt::format("{} cannot compile {}:\n{}", fs::path(command[0]).filename().string(),
                                     build_.file.string(), fmt::join(lines, "\n")));
    }
    return {std::move(scratch_), object};
  }

  Flags flags;
  std::string standard = "-std=c++20";

 private:
  const Build& build_;
  std::unique_ptr<Scratch> scratch_ = std::make_unique<Scratch>();
  std::string includes_;
};

// nvcc builds shell commands from its arguments. The user's text goes round it instead, in a response file
// that only the host compiler opens.
Flags nvcc_command(Job& job, const Build& build, const fs::path& host_compiler) {
  job.search("-idirafter", library_include_dirs());
  std::string response;
  for (const std::string& flag : job.flags) {
    for (const char character : flag) {
      if (!is_word_character(character)) response += '\\';
      response += character;
    }
    response += '\n';
  }
  write_text(job.folder() / "flags", response);
  job.standard = replace_all(job.standard, "gnu++", "c++");
  if (!is_plain(job.standard)) throw InputError(fmt::format("{:?} names no C++ standard", job.standard));
  return {find_nvcc(),
          "-ccbin=" + job.plain(host_compiler),
          "-arch=" + (build.arch.empty() ? kDefaultArch : build.arch),
          "-Xcompiler=@" + (job.folder() / "flags").string(),
          "--expt-relaxed-constexpr",
          "--extended-lambda"};
}

fs::path host_compiler(const Build& build) {
  if (!build.host_compiler.empty()) return find_named_compiler(build.host_compiler);
  return build.host_target.empty() ? find_host_compiler() : find_clang();
}

// By default, each compiler leaves out classes whose description it expects another object to hold.
Flags debug_flags(const fs::path& compiler, const Build& build, bool keep_unused_types,
                  const std::stop_token& stop) {
  bool is_clang = !build.host_target.empty();
  if (!is_clang) {
    const Scratch scratch;
    is_clang = contains(run_process({compiler, "--version"}, scratch.path(), build.time_limit, stop).output,
                        "clang");
  }
  Flags flags{"-gdwarf-4", "-g", "-O0", "-fno-lto",
              is_clang ? "-fstandalone-debug" : "-femit-class-debug-always"};
  if (keep_unused_types) flags.emplace_back("-fno-eliminate-unused-debug-types");
  return flags;
}

Compiled compile_host_pass(const Build& build, HostPass pass, const Flags& debug, const std::string& probe,
                           const std::stop_token& stop) {
  Job job(build, build.host_flags);
  job.flags.insert(job.flags.end(), debug.begin(), debug.end());
  if (pass == HostPass::nvcc) {
    Flags command = nvcc_command(job, build, host_compiler(build));
    command.insert(command.end(), {"-c", "-fdevice-syntax-only"});
    return job.run(command, "probe.cu", "", probe, stop);
  }
  job.search("-isystem", cuda_include_dirs());
  if (build.host_target.empty()) {
    job.search("-idirafter", library_include_dirs());
  } else {
    std::ranges::copy(foreign_target_flags(build, job.folder(), stop), std::back_inserter(job.flags));
  }
  Flags command{host_compiler(build), "-c"};
  command.insert(command.end(), job.flags.begin(), job.flags.end());
  return job.run(command, "probe.cpp", pass == HostPass::with_runtime ? kRuntimePrelude : "", probe, stop);
}

std::string first_error(const CompileError& error) {
  for (const std::string& line : split_lines(error.what())) {
    if (contains(line, "error")) return line;
  }
  return error.what();
}

}  // namespace

Compiled compile_device(const Build& build, const std::string& probe, const std::stop_token& stop) {
  Job job(build, build.device_flags);
  const auto is_for_nvcc = [](const std::string& flag) {
    return !is_macro_flag(flag) && !as_path_flag(flag);
  };
  Flags for_nvcc;
  std::ranges::copy_if(job.flags, std::back_inserter(for_nvcc), is_for_nvcc);
  std::erase_if(job.flags, is_for_nvcc);

  Flags command = nvcc_command(job, build, find_host_compiler());
  for (const std::string& flag : for_nvcc) {
    if (!is_plain(replace_all(flag, ",", ""))) {
      throw InputError(
          fmt::format("nvcc would hand the device flag {:?} to a shell. Give each word its own "
                      "--device-flag; only -D and include paths may hold any character",
                      flag));
    }
    command.push_back(flag);
  }
  command.insert(command.end(), {"-G", "-cubin"});
  return job.run(command, "probe.cu", kDevicePrelude, probe, stop);
}

Compiled compile_host(const Build& build, const std::string& probe, bool keep_unused_types,
                      const std::stop_token& stop) {
  const Flags debug = debug_flags(host_compiler(build), build, keep_unused_types, stop);
  const HostPass last = build.host_target.empty() ? HostPass::nvcc : HostPass::with_runtime;
  std::optional<CompileError> refusal;
  for (const HostPass pass : {HostPass::plain, HostPass::with_runtime, HostPass::nvcc}) {
    if (pass > last || (build.nvcc_is_host && pass != HostPass::nvcc)) continue;
    try {
      Compiled compiled = compile_host_pass(build, pass, debug, probe, stop);
      compiled.pass = pass;
      if (pass == HostPass::nvcc && refusal) compiled.plain_error = first_error(*refusal);
      return compiled;
    } catch (const CompileError& error) {
      // A header with a float4 of its own clashes with the runtime's, which is not its real fault.
      const bool is_clash = refusal && contains(first_error(error), "redefinition");
      if (!refusal || (pass == HostPass::with_runtime && !is_clash)) refusal = error;
    }
  }
  throw CompileError(*refusal);
}

}  // namespace mote::layout
