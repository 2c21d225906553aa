// A private temporary folder, removed with its owner.
//
// nvcc hands its own arguments to a shell, and ptxas refuses some file names. So the folder's path is
// plain, and so are the links that it makes to paths that are not.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mote::layout {

// Whether text means the same to a shell with or without quotes.
bool is_plain(std::string_view text);

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // A plain path to the same file or folder. `target` is absolute.
  std::filesystem::path plain_path(const std::filesystem::path& target);
  // Puts the real paths back into a compiler's message.
  [[nodiscard]] std::string with_real_paths(std::string message) const;

 private:
  std::filesystem::path path_;
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> links_;
};

}  // namespace mote::layout
