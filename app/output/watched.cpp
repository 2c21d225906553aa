#include "app/output/watched.h"

#include <fmt/format.h>

#include "app/output/interrupt.h"
#include "app/output/progress.h"
#include "sim/error.h"

namespace mote::app {

int run_watched(const Plan& plan, const std::function<std::size_t(const Watcher&)>& job,
                const std::function<std::string()>& describe) {
  catch_stop_signals();
  plan.require_writable();
  const std::size_t wanted = plan.to_do().size();
  std::size_t finished = 0;
  {
    Progress progress(wanted);
    finished = job({[&](std::size_t frames) { progress.show(frames); }, [] { return stop_signal() != 0; }});
  }
  if (finished < wanted) {
    tell(fmt::format("stopped with {} of {} frames written{}", finished, wanted,
                     plan.shares_file() ? "" : "; --resume does the rest"));
    return 128 + stop_signal();
  }
  const std::size_t skipped = plan.frames().size() - wanted;
  if (wanted == 0) {
    fmt::print("{}: every frame was there already\n", plan.name());
  } else if (plan.frames().size() == 1) {
    fmt::print("{}: {} at {} s\n", plan.name(), describe(), plan.frames().front().seconds);
  } else {
    fmt::print("{}: {} frame{} of {}{}\n", plan.name(), wanted, wanted == 1 ? "" : "s", describe(),
               skipped == 0 ? "" : fmt::format(", beside {} from before", skipped));
  }
  return 0;
}

}  // namespace mote::app
