// Another program, started with no shell and fed through its standard input.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mote::app {

// It starts with SIGINT and SIGTERM blocked. A terminal or a scheduler sends those to every process of a job,
// and ffmpeg must outlive them to finish its clip.
class Process {
 public:
  // Throws Unavailable.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, if it still runs.
  ~Process();

  // False if it has stopped reading.
  bool write(std::span<const std::byte> bytes);
  void end_input() { input_.reset(); }
  void send(int signal) const;

  // The exit status, or 128 plus the signal that ended it. wait() ends the input first.
  std::optional<int> poll();
  int wait();

  // The latest of what it has printed, on stdout and stderr together.
  [[nodiscard]] std::string messages() const;

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::optional<int> reap(int options);

  File input_{nullptr, nullptr};
  File messages_{nullptr, nullptr};  // not a pipe, which would fill and stop it while nobody reads
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace mote::app
