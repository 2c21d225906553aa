#include "app/output/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "app/output/interrupt.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr int kPipeBytes = 1 << 20;
constexpr off_t kMessageBytes = 16384;

layout::File file_in_memory() {
  layout::File file(fdopen(memfd_create("messages", MFD_CLOEXEC), "r"));
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot open a file in memory");
  return file;
}

}  // namespace

Process::Process(std::vector<std::string> command) try
    : messages_(file_in_memory()),
      child_(std::move(command), {.input = fileno(input_.reader.get()),
                                  .output = fileno(messages_.get()),
                                  .blocked_signals = stop_signals()}) {
  std::signal(SIGPIPE, SIG_IGN);  // so that write() fails instead
  input_.reader.reset();
  fcntl(fileno(input_.writer.get()), F_SETPIPE_SZ, kPipeBytes);
} catch (const std::system_error& error) {
  throw Unavailable(error.what());
}

bool Process::write(std::span<const std::byte> bytes) {
  std::FILE* const pipe = input_.writer.get();
  return std::fwrite(bytes.data(), 1, bytes.size(), pipe) == bytes.size() && std::fflush(pipe) == 0;
}

int Process::wait() {
  end_input();
  return child_.wait();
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
