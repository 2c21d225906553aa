#include "layout/compile/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "layout/error.h"

namespace mote::layout {
namespace {

constexpr std::size_t kMaxOutputBytes = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 20;

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// The child leads a process group, since nvcc and g++ do their work in children that must end with them.
// The usual process libraries kill only the one that they started.
class Child {
 public:
  Child(std::vector<std::string> command, const std::filesystem::path& folder) {
    std::vector<std::string> variables{"TMPDIR=" + folder.string()};
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
      if (!std::string_view(*variable).starts_with("TMPDIR=")) variables.emplace_back(*variable);
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail(command[0], errno);
    output_ = ends[0];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawn(&id_, command[0].c_str(), &files, &attributes,
                                  null_terminated(command).data(), null_terminated(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    if (error != 0) {
      close(output_);
      fail(command[0], error);
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(output_);
    if (id_ == 0) return;
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  // Gathers output for a moment. True once the child has ended.
  bool advance(Exit& exit) {
    pollfd waiting{output_, POLLIN, 0};
    if (poll(&waiting, 1, kPollMilliseconds) <= 0) return reap(exit);
    std::array<char, 4096> buffer{};
    const ssize_t count = read(output_, buffer.data(), buffer.size());
    if (count > 0) {
      if (exit.output.size() < kMaxOutputBytes) exit.output.append(buffer.data(), count);
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return reap(exit);
  }

 private:
  [[noreturn]] static void fail(const std::string& program, int error) {
    throw CannotTell(fmt::format("cannot start {}: {}", program, std::generic_category().message(error)));
  }

  bool reap(Exit& exit) {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) == 0) return false;
    id_ = 0;
    exit.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return true;
  }

  pid_t id_ = 0;
  int output_ = -1;
};

}  // namespace

Exit run_process(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 std::chrono::duration<double> limit, const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  Child child(command, folder);
  Exit exit;
  while (!child.advance(exit)) {
    if (stop.stop_requested()) throw CannotTell("the check was cancelled");
    if (std::chrono::steady_clock::now() - start > limit) {
      throw CannotTell(fmt::format("{} passed the time limit of {:g} s; --time-limit raises it",
                                   std::filesystem::path(command[0]).filename().string(), limit.count()));
    }
  }
  return exit;
}

}  // namespace mote::layout
