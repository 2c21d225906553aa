// Tells when files change on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace mote::app {

// By path, and not by inode, because editors save by renaming a new file over the old.
class Stamps {
 public:
  void add(const std::filesystem::path& file) {
    if (!file.empty() && !stamps_.contains(file)) stamps_[file] = stamp_of(file);
  }

  // Whether any has changed since the last call.
  bool refresh() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
      const Stamp now = stamp_of(file);
      changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::filesystem::path& file) {
    std::error_code missing;  // which gives a stamp of its own
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
  }

  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace mote::app
