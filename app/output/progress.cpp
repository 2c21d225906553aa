#include "app/output/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <indicators/progress_bar.hpp>

#include "sim/error.h"

namespace mote::app {
namespace {

constexpr double kMsBetweenBars = 100;
constexpr double kMsBetweenLines = 250;
constexpr std::size_t kMostLines = 100;

std::string clock_time(double seconds) {
  const long whole = std::lround(seconds);
  return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                      : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::size_t frames) : frames_(frames) {
  namespace option = indicators::option;
  if (frames <= 1 || isatty(STDERR_FILENO) == 0) return;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{20}, option::MaxProgress{frames},
                                                   option::Stream{std::cerr});
  bar_->set_progress(0);
}

Progress::~Progress() {
  if (bar_ && !bar_->is_completed()) std::cerr << '\n';
}

void Progress::show(std::size_t finished) {
  const bool is_due =
      bar_ ? since_shown_.ms() >= kMsBetweenBars
           : since_shown_.ms() >= kMsBetweenLines && (finished - last_shown_) * kMostLines >= frames_;
  if (frames_ <= 1 || (!is_due && finished < frames_)) return;
  since_shown_ = {};
  last_shown_ = finished;
  const double rate = 1000 * static_cast<double>(finished) / since_start_.ms();
  const std::string text =
      fmt::format("{} of {} frames, {:.{}f} a second, {} left", finished, frames_, rate, rate < 1 ? 3 : 1,
                  clock_time(static_cast<double>(frames_ - finished) / rate));
  if (!bar_) return tell(text);
  bar_->set_option(indicators::option::PostfixText{text + "\x1b[K"});  // which clears the rest of the line
  bar_->set_progress(finished);
}

std::optional<float> Progress::read_line(std::string_view line) {
  float finished = 0;
  float frames = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): show() wrote the numbers
  if (std::sscanf(std::string(line).c_str(), "mote: %f of %f frames", &finished, &frames) != 2) return {};
  return finished / frames;
}

}  // namespace mote::app
