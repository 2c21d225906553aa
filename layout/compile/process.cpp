#include "layout/compile/process.h"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "layout/compile/child.h"
#include "layout/error.h"

namespace mote::layout {
namespace {

constexpr std::size_t kMaxOutputBytes = std::size_t{1} << 20;
constexpr int kPollMilliseconds = 20;

// Waits a moment for output. False if there was none.
bool gather(int pipe, std::string& output) {
  pollfd waiting{pipe, POLLIN, 0};
  if (poll(&waiting, 1, kPollMilliseconds) <= 0) return false;
  std::array<char, 4096> buffer{};
  const ssize_t count = read(pipe, buffer.data(), buffer.size());
  if (count > 0 && output.size() < kMaxOutputBytes) output.append(buffer.data(), count);
  if (count <= 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));  // a closed pipe is always ready
  return count > 0;
}

}  // namespace

Exit run_process(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 std::chrono::duration<double> limit, const std::stop_token& stop) try {
  const auto start = std::chrono::steady_clock::now();
  Pipe pipe;
  // nvcc and g++ do their work in children, which must end with them.
  Child child(command,
              {.output = fileno(pipe.writer.get()), .temporary_folder = folder, .leads_group = true});
  pipe.writer.reset();
  std::string output;
  while (gather(fileno(pipe.reader.get()), output) || !child.poll()) {
    if (stop.stop_requested()) throw CannotTell("the check was cancelled");
    if (std::chrono::steady_clock::now() - start > limit) {
      throw CannotTell(fmt::format("{} passed the time limit of {:g} s; --time-limit raises it",
                                   std::filesystem::path(command[0]).filename().string(), limit.count()));
    }
  }
  return {child.wait(), output};
} catch (const std::system_error& error) {
  throw CannotTell(error.what());
}

}  // namespace mote::layout
