#include "app/bench/timing.h"

#include <algorithm>
#include <vector>

#include "sim/stopwatch.h"

namespace mote::app {
namespace {

constexpr double kWarmUpMs = 60;  // clocks rise, caches fill, pages are touched
constexpr double kSamplingMs = 250;
constexpr double kShortestBatchMs = 2;
constexpr std::size_t kFewestSamples = 5;
constexpr std::size_t kMostSamples = 1001;

}  // namespace

Timing sample(const std::function<double()>& once) {
  const sim::Stopwatch warming;
  do {
    once();
  } while (warming.ms() < kWarmUpMs);

  std::vector<double> samples;
  const sim::Stopwatch sampling;
  while (samples.size() < kFewestSamples || (samples.size() < kMostSamples && sampling.ms() < kSamplingMs)) {
    samples.push_back(once());
  }
  std::ranges::sort(samples);
  return {samples[samples.size() / 2], samples[samples.size() / 4], samples[samples.size() * 3 / 4]};
}

Timing measure(sim::Timer& timer, const std::function<void()>& work) {
  int batch = 1;
  const auto once = [&] {
    timer.start();
    for (int call = 0; call < batch; ++call) work();
    timer.stop();
    return timer.wait_ms() / batch;
  };
  once();  // the first call may load a kernel or seek
  // Even, for work that alternates between two kinds of frame.
  batch = 2 * static_cast<int>(std::clamp(kShortestBatchMs / once(), 1.0, 1000.0));
  return sample(once);
}

}  // namespace mote::app
