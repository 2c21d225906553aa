// Lets the slow half of a job, encoding and writing, run behind the half that simulates.
#pragma once

#include <functional>
#include <future>
#include <vector>

namespace mote::app {

// Tasks take a fixed number of slots in turn. The caller keeps a buffer for each slot, so memory stays the
// same however many tasks there are. Declare it after all that its tasks use, since it waits for them last.
class Pipeline {
 public:
  using Work = std::function<void()>;

  explicit Pipeline(std::size_t slots) : tasks_(slots) {}

  // Waits until the next task's slot is free. Like finish(), it throws what a task has thrown.
  std::size_t free_slot() {
    if (tasks_[next_].valid()) tasks_[next_].get();
    return next_;
  }

  // `at_once` runs beside other tasks. `in_turn` runs after it, once all earlier tasks have succeeded.
  void start(Work at_once, Work in_turn) {
    auto task = [at_once = std::move(at_once), in_turn = std::move(in_turn), previous = latest_]() mutable {
      const Task earlier = std::move(previous);  // or each task would keep all before it alive
      at_once();
      if (earlier.valid()) earlier.get();
      in_turn();
    };
    const std::size_t slot = free_slot();
    latest_ = tasks_[slot] = std::async(std::launch::async, std::move(task));
    next_ = (slot + 1) % tasks_.size();
  }

  void start(Work in_turn) {
    start([] {}, std::move(in_turn));
  }

  void finish() const {
    if (latest_.valid()) latest_.get();
  }

 private:
  using Task = std::shared_future<void>;  // from std::async, so the last copy's destructor waits

  std::vector<Task> tasks_;
  Task latest_;
  std::size_t next_ = 0;
};

}  // namespace mote::app
