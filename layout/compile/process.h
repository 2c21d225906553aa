// Runs a compiler, with no shell.
#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace mote::layout {

struct Exit {
  int status = 0;      // 128 plus the signal, if one ended it
  std::string output;  // stdout and stderr together
};

// `command[0]` is a path. The program keeps its temporary files in `folder`. When `limit` passes or `stop`
// is requested, it is killed with all that it started, and this throws CannotTell.
Exit run_process(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 std::chrono::duration<double> limit, const std::stop_token& stop = {});

}  // namespace mote::layout
