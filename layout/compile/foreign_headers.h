// Lets clang compile for a host whose system headers are not on this machine.
#pragma once

#include <filesystem>
#include <stop_token>

#include "layout/compile/build.h"

namespace mote::layout {

// The flags that select `build.host_target`, with the headers that they point to written under `folder`.
//
// A Linux target borrows this machine's C and C++ library. Windows must not, or int64_t would silently
// become 4 bytes: it gets stand-ins that define only the types whose layout the standard fixes, so a member
// of any other library type fails to compile instead of getting a made-up layout.
Flags foreign_target_flags(const Build& build, const std::filesystem::path& folder,
                           const std::stop_token& stop);

}  // namespace mote::layout
