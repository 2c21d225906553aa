#include "app/bench/cases.h"
#include "app/bench/stepping.h"
#include "app/bench/verify.h"
#include "app/inspect/echo_monitor.h"
#include "app/view/live_scene.h"
#include "sim/stopwatch.h"

namespace mote::app {
namespace {

// Frees its memory on return, so that the baseline can have it.
Stepped time_plain_steps(sim::Backend& backend, const sim::World& world) {
  sim::Simulation simulation(world);
  const sim::PlainPages memory(backend, simulation.page_bytes());
  return time_steps(backend, world, simulation, memory.pages());
}

}  // namespace

Result time_step(sim::Backend& backend, const Fountain& fountain) {
  return beside_usual_step(backend, fountain, time_plain_steps(backend, world_of(fountain)));
}

Result time_step(sim::Backend& backend, const sim::World& world) {
  Result result = time_plain_steps(backend, world).result;
  if (result.particles > 0)
    result.limit_ms = copy_limit_ms(backend, *make_usual_fountain(backend, {result.particles}));
  return result;
}

// The baseline is the fewest single steps that could get there: those of one longest life.
Result time_seek(sim::Backend& backend, const sim::World& world) {
  sim::Simulation simulation(world);
  const sim::PlainPages memory(backend, simulation.page_bytes());
  Result result = time_steps(backend, world, simulation, memory.pages()).result;
  result.baseline_ms = result.ms.median * static_cast<double>(longest_life_in_steps(world));

  std::int64_t step = settled_step(world) + world.steps_per_second * 7 * 24 * 3600;
  result.ms = measure(*backend.make_timer(), [&] {
    simulation.forget_state();
    simulation.advance(backend, memory.pages(), sim::ticks_at_step(step++));
  });
  verify_state(backend, simulation);
  return result;
}

// The host's share of a frame's checks: validating the scene, and comparing the device's echo.
Result time_checks(sim::Backend& backend, const Scene& scene) {
  LiveScene live(scene);
  sim::Simulation simulation(scene.world);
  const sim::PlainPages memory(backend, simulation.page_bytes());
  const sim::MemoryBudget budget = sim::budget_of(backend);
  EchoMonitor<sim::Step> monitor(backend);
  std::int64_t step = settled_step(scene.world);
  std::uint64_t alive = 0;

  const Timing ms = sample([&] {
    sim::Stopwatch stopwatch;
    live.apply(budget, {});
    std::uint32_t* echo = monitor.begin_frame(simulation.segments().size());
    const double before_launch = stopwatch.lap_ms();
    simulation.advance(backend, memory.pages(), sim::ticks_at_step(step++), echo);
    stopwatch.lap_ms();
    monitor.end_frame(simulation.launched(), simulation.tables());
    const double after_launch = stopwatch.lap_ms();
    alive = simulation.count_alive(backend, memory.pages());  // it waits, so that every frame is checked
    return before_launch + after_launch;
  });
  verify_close("the number of frames checked",
               static_cast<double>(monitor.frames_checked() - monitor.frames_differing()),
               static_cast<double>(step - settled_step(scene.world) - 1), 0);
  return {.name = {}, .particles = alive, .ms = ms};
}

}  // namespace mote::app
