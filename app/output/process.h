// Another program, started with no shell and fed through its standard input.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/compile/child.h"

namespace mote::app {

// It starts with SIGINT and SIGTERM blocked. A terminal or a scheduler sends those to every process of a job,
// and ffmpeg must outlive them to finish its clip. It is killed with this object, if it still runs.
class Process {
 public:
  // Throws Unavailable.
  explicit Process(std::vector<std::string> command);

  // False if it has stopped reading.
  bool write(std::span<const std::byte> bytes);
  void end_input() { input_.writer.reset(); }
  void send(int signal) const { child_.send(signal); }

  // The exit status, or 128 plus the signal that ended it. wait() ends the input first.
  std::optional<int> poll() { return child_.poll(); }
  int wait();

  // The latest of what it has printed, on stdout and stderr together.
  [[nodiscard]] std::string messages() const;

 private:
  layout::Pipe input_;
  layout::File messages_;  // not a pipe, which would fill and stop it while nobody reads
  layout::Child child_;
};

}  // namespace mote::app
