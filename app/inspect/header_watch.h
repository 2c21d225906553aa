// Keeps the check of a user's header up to date. The compilers and the disk are only ever waited for on a
// thread of its own, so a frame never is.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "layout/compare.h"
#include "layout/request.h"

namespace mote::app {

class HeaderWatch {
 public:
  struct Result {
    std::vector<layout::Comparison> comparisons;  // empty if there is an error
    std::string error;
    double seconds = 0;
  };

  struct State {
    std::shared_ptr<const Result> result;  // null until the first check ends, and kept during later ones
    bool checking = true;
  };

  // Checks now, and again whenever the file, or one that declares a part of its types, is saved.
  explicit HeaderWatch(layout::Request request);

  [[nodiscard]] State state() const;
  // Blocks until no check is under way.
  void wait() const;

 private:
  void watch(const std::stop_token& stop);
  void publish(State state);

  layout::Request request_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  State state_;
  std::jthread thread_;  // last, so that it ends before what it uses
};

}  // namespace mote::app
