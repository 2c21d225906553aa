#include "app/inspect/header_watch.h"

#include <future>

#include "app/inspect/stamps.h"
#include "layout/check.h"
#include "sim/stopwatch.h"

namespace mote::app {
namespace {

constexpr std::chrono::milliseconds kPollInterval{100};

HeaderWatch::Result run_check(const layout::Request& request, const std::stop_token& stop) {
  const sim::Stopwatch stopwatch;
  HeaderWatch::Result result;
  try {
    result.comparisons = layout::check(request, stop);
  } catch (const std::exception& error) {
    result.error = error.what();
  }
  result.seconds = stopwatch.ms() / 1000;
  return result;
}

}  // namespace

HeaderWatch::HeaderWatch(layout::Request request)
    : request_(std::move(request)), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

HeaderWatch::State HeaderWatch::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

void HeaderWatch::wait() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !state_.checking; });
}

void HeaderWatch::publish(State state) {
  const std::scoped_lock lock(mutex_);
  state_ = std::move(state);
  changed_.notify_all();
}

void HeaderWatch::watch(const std::stop_token& stop) {
  Stamps stamps;
  stamps.add(request_.file);
  stamps.add(request_.compile_commands);
  while (!stop.stop_requested()) {
    publish({state().result, true});
    // A save during a check makes it stale, so it is cut short.
    std::stop_source cancel;
    const std::stop_callback pass_on(stop, [&cancel] { cancel.request_stop(); });
    std::future<Result> running = std::async(std::launch::async, run_check, request_, cancel.get_token());
    while (running.wait_for(kPollInterval) != std::future_status::ready) {
      if (stamps.refresh()) cancel.request_stop();
    }
    if (cancel.stop_requested()) continue;

    const auto result = std::make_shared<const Result>(running.get());
    for (const layout::Comparison& comparison : result->comparisons) {
      for (const layout::Field& field : comparison.host.fields) stamps.add(field.declared.file);
    }
    publish({result, false});

    std::mutex unshared;
    std::unique_lock lock(unshared);
    std::condition_variable_any sleeper;
    while (!stop.stop_requested() && !stamps.refresh())
      sleeper.wait_for(lock, stop, kPollInterval, [] { return false; });
  }
}

}  // namespace mote::app
