#include "app/output/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "app/output/interrupt.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr int kPipeBytes = 1 << 20;
constexpr off_t kMessageBytes = 16384;

// Returns an errno.
int spawn(pid_t& id, std::vector<std::string>& command, int input, int output) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  const sigset_t blocked = stop_signals();
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&id, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

Process::Process(std::vector<std::string> command) {
  const auto fail = [&command](int error) {
    throw Unavailable(fmt::format("cannot start {}: {}", command[0], std::strerror(error)));
  };
  std::signal(SIGPIPE, SIG_IGN);  // so that write() fails instead
  messages_ = {fdopen(memfd_create("messages", MFD_CLOEXEC), "r"), std::fclose};
  std::array<int, 2> ends{};
  if (!messages_ || pipe2(ends.data(), O_CLOEXEC) != 0) fail(errno);
  input_ = {fdopen(ends[1], "w"), std::fclose};
  fcntl(ends[1], F_SETPIPE_SZ, kPipeBytes);
  const int error = spawn(id_, command, ends[0], fileno(messages_.get()));
  close(ends[0]);
  if (error != 0) fail(error);
}

Process::~Process() {
  send(SIGKILL);
  wait();
}

bool Process::write(std::span<const std::byte> bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) == bytes.size() &&
         std::fflush(input_.get()) == 0;
}

void Process::send(int signal) const {
  if (!status_) kill(id_, signal);
}

std::optional<int> Process::reap(int options) {
  if (int status = 0; !status_ && waitpid(id_, &status, options) == id_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return status_;
}

std::optional<int> Process::poll() { return reap(WNOHANG); }

int Process::wait() {
  end_input();
  return reap(0).value_or(EXIT_FAILURE);
}

std::string Process::messages() const {
  struct stat facts{};
  fstat(fileno(messages_.get()), &facts);
  std::string text(kMessageBytes, '\0');
  const ssize_t count = pread(fileno(messages_.get()), text.data(), text.size(),
                              std::max<off_t>(facts.st_size - kMessageBytes, 0));
  text.resize(std::max<ssize_t>(count, 0));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace mote::app
