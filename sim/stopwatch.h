#pragma once

#include <chrono>
#include <utility>

namespace mote::sim {

// Wall time since it was made, or since the last lap.
class Stopwatch {
 public:
  [[nodiscard]] double ms() const { return Milliseconds(Clock::now() - start_).count(); }

  double lap_ms() {
    const Clock::time_point now = Clock::now();
    return Milliseconds(now - std::exchange(start_, now)).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Clock::time_point start_ = Clock::now();
};

}  // namespace mote::sim
