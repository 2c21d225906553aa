#include "layout/compile/foreign_headers.h"

#include <array>
#include <sstream>

#include "layout/compile/process.h"
#include "layout/compile/toolchain.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

// Each of these includes windows_library.inc. clang brings stdint.h, stddef.h, limits.h and float.h itself.
constexpr const char* kWindowsHeaders =
    "algorithm array assert.h cassert cfloat climits cmath complex cstddef cstdint cstdio cstdlib cstring "
    "ctype.h functional iostream limits math.h memory new stdio.h stdlib.h string string.h time.h "
    "type_traits utility vector";

constexpr const char* kWindowsLibrary =
#include "layout/compile/windows_library.inc"
    ;

// The few places where glibc's headers name the processor that they were installed for.
constexpr std::array<std::pair<const char*, const char*>, 2> kLinuxHeaders{{
    {"gnu/stubs.h", ""},
    {"bits/wordsize.h",
     "#define __WORDSIZE __INTPTR_WIDTH__\n#define __WORDSIZE_TIME64_COMPAT32 0\n"
     "#define __WORDSIZE32_SIZE_ULONG 0\n#define __WORDSIZE32_PTRDIFF_LONG 0\n"},
}};

// The host compiler's search path, less its built-in headers, which are for its own processor.
Flags borrowed_library(const Build& build, const fs::path& folder, const std::stop_token& stop) {
  const Exit listing = run_process({find_host_compiler(), "-xc++", "-E", "-Wp,-v", "/dev/null"}, folder,
                                   build.time_limit, stop);
  Flags flags;
  for (const std::string& line : split_lines(listing.output)) {
    if (!line.starts_with(" /")) continue;
    const fs::path searched = trim(line);
    if (exists(searched / "stdarg.h") || searched.filename() == "include-fixed") continue;
    // The C library goes after clang's own headers, which pass on to it.
    flags.push_back((contains(line, "/c++") ? "-isystem" : "-idirafter") + searched.string());
  }
  return flags;
}

}  // namespace

Flags foreign_target_flags(const Build& build, const fs::path& folder, const std::stop_token& stop) {
  const fs::path headers = folder / "target";
  // nvcc's host pass cannot be fallen back on here, so a simple kernel has to get through without it.
  Flags flags{"-nostdlibinc", "-isystem" + headers.string(), "-D__launch_bounds__(...)="};
  if (build.targets_windows()) {
    write_text(headers / "windows_library.inc", kWindowsLibrary);
    std::istringstream names(kWindowsHeaders);
    for (std::string name; names >> name;) write_text(headers / name, "#include <windows_library.inc>\n");
    // The suffix keeps MSVC's layout rules, but gives an object that libdw reads.
    const char* format = build.host_target.ends_with("-elf") ? "" : "-elf";
    flags.insert(flags.end(), {"--target=" + build.host_target + format, "-ffreestanding"});
  } else {
    for (const auto& [name, text] : kLinuxHeaders) write_text(headers / name, text);
    flags.push_back("--target=" + build.host_target);
    std::ranges::copy(borrowed_library(build, folder, stop), std::back_inserter(flags));
  }
  for (const fs::path& library : library_include_dirs()) {
    const bool holds_linux_headers = exists(library / "features.h");
    if (!holds_linux_headers || !build.targets_windows()) flags.push_back("-idirafter" + library.string());
  }
  return flags;
}

}  // namespace mote::layout
