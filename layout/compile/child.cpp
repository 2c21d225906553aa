#include "layout/compile/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <system_error>

namespace mote::layout {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> variables_with(const std::filesystem::path& temporary_folder) {
  std::vector<std::string> variables;
  for (char* const* variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  if (!temporary_folder.empty()) {
    std::erase_if(variables, [](const std::string& variable) { return variable.starts_with("TMPDIR="); });
    variables.push_back("TMPDIR=" + temporary_folder.string());
  }
  return variables;
}

}  // namespace

Child::Child(std::vector<std::string> command, const ChildSetup& setup) : leads_group_(setup.leads_group) {
  std::vector<std::string> variables = variables_with(setup.temporary_folder);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (setup.input) {
    posix_spawn_file_actions_adddup2(&files, *setup.input, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  posix_spawn_file_actions_adddup2(&files, setup.output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, setup.output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (setup.blocked_signals) posix_spawnattr_setsigmask(&attributes, &*setup.blocked_signals);
  posix_spawnattr_setflags(&attributes, (setup.blocked_signals ? POSIX_SPAWN_SETSIGMASK : 0) |
                                            (leads_group_ ? POSIX_SPAWN_SETPGROUP : 0));
  const int error = posix_spawnp(&id_, command[0].c_str(), &files, &attributes,
                                 null_terminated(command).data(), null_terminated(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Child::~Child() {
  send(SIGKILL);
  wait();
}

void Child::send(int signal) const {
  if (!status_) kill(leads_group_ ? -id_ : id_, signal);
}

std::optional<int> Child::reap(int options) {
  if (status_) return status_;
  int status = 0;
  const pid_t ended = TEMP_FAILURE_RETRY(waitpid(id_, &status, options));
  // With SIGCHLD ignored, it ends without leaving a status.
  if (ended < 0) status_ = EXIT_FAILURE;
  if (ended > 0) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return status_;
}

std::optional<int> Child::poll() { return reap(WNOHANG); }

int Child::wait() { return *reap(0); }

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  reader.reset(fdopen(ends[0], "r"));
  writer.reset(fdopen(ends[1], "w"));
}

}  // namespace mote::layout
