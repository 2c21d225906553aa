// A temporary folder, and the real `mote` run inside it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "render/render_target.h"

namespace mote::test {

struct Outcome {
  int status;  // 128 and up is a signal
  std::string out;
  std::string err;
};

std::string read_file(const std::filesystem::path& path);

// Its rows are from the top down.
render::Image read_png(const std::filesystem::path& path);

class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
  // Returns the file's path.
  std::string write(const std::string& name, std::string_view text) const;  // NOLINT(modernize-use-nodiscard)

  // With no display. `launcher` is a command that starts it, such as prlimit.
  [[nodiscard]] Outcome mote(std::vector<std::string> arguments,
                             const std::vector<std::string>& launcher = {}) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace mote::test
