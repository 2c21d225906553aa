// How far a job has come, on stderr: a bar on a terminal, and plain lines elsewhere.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "sim/stopwatch.h"

namespace indicators {
class ProgressBar;
}

namespace mote::app {

class Progress {
 public:
  // A single frame shows nothing.
  explicit Progress(std::size_t frames);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::size_t finished);

  // The share of the job that one of the plain lines reports.
  static std::optional<float> read_line(std::string_view line);

 private:
  std::size_t frames_;
  std::size_t last_shown_ = 0;
  sim::Stopwatch since_start_;
  sim::Stopwatch since_shown_;
  std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace mote::app
