#include "app/output/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <string_view>
#include <tuple>

namespace mote::app {
namespace {

using Clock = std::chrono::steady_clock;

// A signal handler can reach nothing but globals.
std::atomic<int> asked_by = 0;
std::atomic<Clock::time_point> asked_at;

void ask_to_stop(int signal) {
  // `timeout` and schedulers send one request twice, to the process and to its group.
  constexpr std::chrono::seconds kSameRequest(1);
  if (asked_by == 0) {
    asked_at = Clock::now();
    asked_by = signal;
    constexpr std::string_view kNote = "\nmote: finishing the files; another Ctrl-C would abandon them\n";
    if (isatty(STDERR_FILENO) != 0) std::ignore = write(STDERR_FILENO, kNote.data(), kNote.size());
  } else if (Clock::now() - asked_at.load() >= kSameRequest) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void catch_stop_signals() {
  std::signal(SIGINT, ask_to_stop);
  std::signal(SIGTERM, ask_to_stop);
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);  // the window starts its jobs with them blocked
}

int stop_signal() { return asked_by; }

}  // namespace mote::app
