#include "app/view/stage.h"

#include <numeric>

#include "sim/stopwatch.h"

namespace mote::app {

Stage::Stage(sim::Backend& backend, render::Interop* interop)
    : backend_(backend),
      buffers_(backend, interop),
      budget_(sim::budget_of(backend)),
      echo_(backend),
      step_timer_(backend.make_timer()) {
  if (!buffers_.uses_interop()) budget_.bytes_per_slot *= 2;  // GL holds a copy
}

void Stage::load(const sim::World& world) {
  if (!simulation_.simulates(world)) {
    simulation_ = sim::Simulation(world, sim::kSlotsPerVertexPage);
  }
  buffers_.resize(simulation_.page_bytes());
  looks_ = {world.emitters.begin(), world.emitters.end()};
}

void Stage::step(sim::Pages pages, sim::Ticks time) {
  if (step_timer_running_ && step_timer_->finished()) {
    times_.step = step_timer_->wait_ms();
    step_timer_running_ = false;
  }
  const bool timed = !std::exchange(step_timer_running_, true);
  // The CPU shares the host's layout, so its echo could never differ.
  std::uint32_t* echo = backend_.is_cuda() ? echo_.begin_frame(simulation_.segments().size()) : nullptr;
  if (timed) step_timer_->start();
  simulation_.advance(backend_, pages, time, echo);
  if (timed) step_timer_->stop();
  echo_.end_frame(simulation_.launched());
  if (std::exchange(count_wanted_, false)) alive_ = simulation_.count_alive(backend_, pages);
}

void Stage::advance(sim::Ticks time) {
  sim::Stopwatch stopwatch;
  render::ParticleBuffers::Mapping mapping = buffers_.map();
  times_.map = stopwatch.lap_ms();
  step(mapping.pages(), time);
  stopwatch.lap_ms();
  mapping.unmap();
  times_.map += stopwatch.lap_ms();
}

void Stage::draw_sprites(const render::Camera& camera, render::Size size) const {
  for (std::size_t index = 0; const sim::Segment& segment : simulation_.segments()) {
    const sim::Step& step = simulation_.launched()[index++];
    sprites_.draw(
        {buffers_.buffer(segment.page), segment, step.ring, step.spawn.key, looks_[segment.emitter]}, camera,
        size);
  }
}

void Stage::draw(sim::Ticks time, const render::Camera& camera, const render::Film& film,
                 const Viewport& viewport) {
  if (viewport.size.empty()) return;
  advance(time);

  draw_timer_.start();
  post_.begin(viewport.size);
  draw_sprites(camera, viewport.size);
  draw_timer_.stop();

  post_timer_.start();
  post_.finish(film, viewport.framebuffer, viewport.left, viewport.bottom);
  post_timer_.stop();
  times_.draw = draw_timer_.latest_ms();
  times_.post = post_timer_.latest_ms();
  render::check_gl("draw a frame");
}

std::uint64_t Stage::count_alive() {
  const render::ParticleBuffers::Mapping mapping = buffers_.map();
  return simulation_.count_alive(backend_, mapping.pages());
}

std::size_t Stage::particle_bytes() const {
  return std::reduce(simulation_.page_bytes().begin(), simulation_.page_bytes().end());
}

}  // namespace mote::app
