// What `mote render` and `mote export` share: which frames are wanted, and which files they go to.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/files/output_file.h"
#include "app/output/name_pattern.h"

namespace mote::app {

constexpr double kDefaultFps = 30;
constexpr double kDefaultClipSeconds = 10;
constexpr std::int64_t kMaxFrames = 1'000'000;

// As the command line gives it.
struct OutputOptions {
  std::string name;
  std::optional<double> seconds = {};
  std::optional<std::string> frames = {};  // "A-B" or "N"
  std::optional<double> duration = {};
  std::optional<std::string> fps = {};  // "29.97" or "30000/1001"
  bool overwrite = false;
  bool resume = false;
};

// How a format holds frames.
enum class Holds : std::uint8_t {
  one_frame,
  video,
  any_frames,
  index,  // of a folder of .vtp files
};

struct FileKind {
  const char* extension;
  Holds holds;
  double default_fps = kDefaultFps;
};

struct Frame {
  std::int64_t number;
  double seconds;
};

class Plan {
 public:
  // `kinds` are the formats that the command writes. Throws BadInput, also for a file that is in the way.
  Plan(const OutputOptions& options, std::span<const FileKind> kinds);

  [[nodiscard]] std::string_view extension() const { return kind_.extension; }  // in lower case
  [[nodiscard]] const std::string& name() const { return options_.name; }
  [[nodiscard]] double fps() const { return fps_; }

  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  // Those that an earlier run has not finished.
  [[nodiscard]] const std::vector<Frame>& to_do() const { return to_do_; }

  // Whether all frames go to the same file.
  [[nodiscard]] bool shares_file() const { return !files_.is_numbered(); }
  [[nodiscard]] std::filesystem::path file_of(const Frame& frame) const { return files_(frame.number); }
  // Empty unless the format is an index.
  [[nodiscard]] const std::filesystem::path& index() const { return index_; }
  [[nodiscard]] OutputFile::Existing existing() const;

  // Call it before slow work, so that a bad path fails at once. It creates the folders.
  void require_writable() const;

 private:
  void choose_frames();
  void look_at_files();

  OutputOptions options_;
  FileKind kind_;
  NamePattern files_;
  std::filesystem::path index_;
  double fps_;
  std::vector<Frame> frames_;
  std::vector<Frame> to_do_;
};

// How a job tells of its progress, and learns that it is to stop.
struct Watcher {
  // With the number finished so far. Calls come in order, from any thread.
  std::function<void(std::size_t)> finished = [](std::size_t /*frames*/) {};
  std::function<bool()> should_stop = [] { return false; };
};

}  // namespace mote::app
