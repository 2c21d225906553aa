// Another program, started with no shell.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mote::layout {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// A child inherits only the end that its setup names.
struct Pipe {
  // Throws std::system_error.
  Pipe();

  File reader;
  File writer;
};

struct ChildSetup {
  std::optional<int> input{};  // a descriptor; with none, it reads nothing
  int output = -1;             // a descriptor, for both stdout and stderr
  std::filesystem::path temporary_folder{};
  std::optional<sigset_t> blocked_signals{};
  // Signals then reach all that it starts. The usual process libraries kill only the one that they started.
  bool leads_group = false;
};

class Child {
 public:
  // Throws a std::system_error that names the program.
  Child(std::vector<std::string> command, const ChildSetup& setup);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Kills it, if it still runs.
  ~Child();

  void send(int signal) const;

  // The exit status, or 128 plus the signal that ended it.
  std::optional<int> poll();
  int wait();

 private:
  std::optional<int> reap(int options);

  pid_t id_ = 0;
  bool leads_group_;
  std::optional<int> status_;
};

}  // namespace mote::layout
