// The wait for spheres that touch to reach a frame's time, which can be long.
#pragma once

#include <fmt/format.h>

#include "app/output/plan.h"
#include "sim/clock.h"
#include "sim/error.h"

namespace mote::app {

// `player` has Simulation's approach(), less the back end. Returns false if the job is to stop.
template <class Player>
bool catch_up(Player& player, double seconds, std::int64_t steps_per_second, const Watcher& watcher) {
  constexpr double kPatienceMs = 200;
  constexpr int kTriesForALine = 10;
  const sim::Ticks wanted = sim::ticks_at(seconds, steps_per_second);
  for (int tries = 1; !watcher.should_stop(); ++tries) {
    const sim::Ticks reached = player.approach(wanted, kPatienceMs);
    if (reached == wanted) return true;
    if (tries % kTriesForALine == 0)
      tell(fmt::format("simulating contacts: at {:.1f} s, of {:g}",
                       sim::seconds_at(reached, steps_per_second), seconds));
  }
  return false;
}

}  // namespace mote::app
