#include "app/output/background_job.h"

#include <fmt/format.h>

#include <csignal>
#include <sstream>

#include "app/output/progress.h"

namespace mote::app {
namespace {

constexpr std::string_view kPrefix = "mote: ";

std::vector<std::string> command_of(const std::string& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  return arguments;
}

}  // namespace

BackgroundJob::BackgroundJob(const std::string& program, std::vector<std::string> arguments,
                             std::string_view scene_text)
    : process_(command_of(program, std::move(arguments))) {
  process_.write(std::as_bytes(std::span(scene_text)));  // if it fails, the job's own words say why
  process_.end_input();
}

BackgroundJob::~BackgroundJob() {
  if (state_ == State::running) stop();
  process_.wait();
}

void BackgroundJob::stop() {
  process_.send(SIGINT);
  if (!is_over()) state_ = State::stopping;
}

void BackgroundJob::update() {
  if (is_over()) return;
  const std::optional<int> status = process_.poll();
  messages_.clear();
  std::istringstream lines(process_.messages());
  for (std::string line; std::getline(lines, line);) {
    const std::optional<float> share = Progress::read_line(line);
    if (line.starts_with(kPrefix)) line.erase(0, kPrefix.size());
    (share ? progress_ : messages_.emplace_back()) = line;
    share_done_ = share.value_or(share_done_);
  }
  if (!status) return;
  state_ = *status == 0 ? State::finished : *status == 128 + SIGINT ? State::stopped : State::failed;
  if (state_ == State::finished) share_done_ = 1;
  if (state_ == State::failed && *status > 128)
    messages_.push_back(fmt::format("signal {} ended the job", *status - 128));
}

}  // namespace mote::app
