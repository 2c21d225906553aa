// `mote render` or `mote export`, run for the window. It is another process, so the window keeps its frame
// rate, its GL context and its edits whatever becomes of the job.
#pragma once

#include "app/output/process.h"

namespace mote::app {

class BackgroundJob {
 public:
  enum class State : std::uint8_t { running, stopping, finished, stopped, failed };

  // `arguments` are those of the command, which reads `scene_text` from stdin. Throws Unavailable.
  BackgroundJob(const std::string& program, std::vector<std::string> arguments, std::string_view scene_text);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  // Stops it as Ctrl-C would, and waits for its files to be in order.
  ~BackgroundJob();

  // Catches up with the job, and never waits.
  void update();
  // A second call ends it at once.
  void stop();

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_over() const { return state_ != State::running && state_ != State::stopping; }
  [[nodiscard]] float share_done() const { return share_done_; }
  // The latest report of progress, and everything else that it has said.
  [[nodiscard]] const std::string& progress() const { return progress_; }
  [[nodiscard]] const std::vector<std::string>& messages() const { return messages_; }

 private:
  Process process_;
  State state_ = State::running;
  float share_done_ = 0;
  std::string progress_;
  std::vector<std::string> messages_;
};

}  // namespace mote::app
