#include "app/bench/stepping.h"

#include <algorithm>

#include "app/bench/verify.h"

namespace mote::app {

std::int64_t settled_step(const sim::World& world) {
  double start = 0;
  for (const sim::Emitter& emitter : world.emitters) start = std::max(start, emitter.start);
  return sim::whole_steps(sim::ticks_at(start, world.steps_per_second)) + longest_life_in_steps(world);
}

Stepped time_steps(sim::Backend& backend, const sim::World& world, sim::Simulation& simulation,
                   sim::Pages pages) {
  std::int64_t step = settled_step(world);
  const Timing ms =
      measure(*backend.make_timer(), [&] { simulation.advance(backend, pages, sim::ticks_at_step(step++)); });
  return {{.name = {}, .particles = simulation.count_alive(backend, pages), .ms = ms},
          verify_state(backend, simulation)};
}

std::unique_ptr<UsualFountain> make_usual_fountain(sim::Backend& backend, const Fountain& fountain) {
#if MOTE_HAS_CUDA
  if (backend.is_cuda()) return make_usual_on_cuda(backend, fountain);
#endif
  return make_usual_on_cpu(backend, fountain);
}

double copy_limit_ms(sim::Backend& backend, UsualFountain& usual) {
  const std::unique_ptr<sim::Timer> timer = backend.make_timer();
  return std::min(measure(*timer, [&] { usual.copy(); }).median,
                  measure(*timer, [&] { usual.touch(); }).median);
}

Result beside_usual_step(sim::Backend& backend, const Fountain& fountain, Stepped stepped) {
  const auto particles = static_cast<double>(fountain.particles);
  const double chance = 4 / std::sqrt(particles);
  verify_close("the live count", static_cast<double>(stepped.result.particles), particles, chance);
  const std::unique_ptr<UsualFountain> usual = make_usual_fountain(backend, fountain);
  stepped.result.baseline_ms = measure(*backend.make_timer(), [&] { usual->step(); }).median;
  verify_close("the baseline's mean height", usual->mean_height(), stepped.mean_height, 0.05 + 2 * chance);
  stepped.result.limit_ms = copy_limit_ms(backend, *usual);
  return stepped.result;
}

}  // namespace mote::app
