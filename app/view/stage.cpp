#include "app/view/stage.h"

#include <numeric>

#include "sim/stopwatch.h"

namespace mote::app {

Stage::Stage(sim::Backend& backend, render::Interop* interop)
    : backend_(backend),
      buffers_(backend, interop),
      budget_(sim::budget_of(backend)),
      points_(backend),
      echo_(backend),
      step_timer_(backend.make_timer()) {
  if (!buffers_.uses_interop()) budget_.bytes_per_sprite *= 2;
}

void Stage::fit_buffers() {
  std::vector<std::size_t> bytes = sprites_.page_bytes();
  if (!points_.empty() && !size_.empty()) bytes.push_back(sizeof(float4) * size_.width * size_.height);
  if (!buffers_.resize(bytes)) return;
  sprites_.forget_state();
  points_.forget_picture();
}

void Stage::load(const sim::World& world) {
  // Old memory goes before new is taken, in case a huge emitter changes from one kind to the other.
  points_.simulate(world);
  if (const sim::Selection sprites = emitters_where(world, sim::is_sprites);
      !sprites_.simulates(world, sprites))
    sprites_ = sim::Simulation(world, sim::kVertexBuffers, sprites);
  fit_buffers();
  points_.load(world);
  looks_ = {world.emitters.begin(), world.emitters.end()};
}

void Stage::step(sim::Pages pages, sim::Ticks time, const sim::Lens& lens) {
  if (step_timer_running_ && step_timer_->finished()) {
    times_.step = step_timer_->wait_ms();
    step_timer_running_ = false;
  }
  const bool timed = !std::exchange(step_timer_running_, true);
  // The CPU shares the host's layout, so its echo could never differ.
  const auto echo_for = [this](auto& monitor, const sim::Simulation& simulation) {
    return backend_.is_cuda() ? monitor.begin_frame(simulation.segments().size()) : nullptr;
  };
  if (timed) step_timer_->start();
  sprites_.advance(backend_, pages, time, echo_for(echo_.sprites, sprites_));
  if (!points_.empty()) points_.draw(time, lens, pages.back(), echo_for(echo_.points, points_.simulation()));
  if (timed) step_timer_->stop();
  echo_.sprites.end_frame(sprites_.launched(), sprites_.tables());
  echo_.points.end_frame(points_.launched(), points_.simulation().tables());
  if (std::exchange(count_wanted_, false))
    alive_ = sprites_.count_alive(backend_, pages) + points_.count_alive();
}

void Stage::advance(sim::Ticks time, const sim::Lens& lens) {
  if (buffers_.uses_interop()) handover_timer_.start();
  sim::Stopwatch stopwatch;
  render::ParticleBuffers::Mapping mapping = buffers_.map();
  times_.map = stopwatch.lap_ms();
  step(mapping.pages(), time, lens);
  stopwatch.lap_ms();
  mapping.unmap();
  times_.map += stopwatch.lap_ms();
  // Interop calls return at once. Their cost is what GL waits for beyond the step.
  handover_timer_.stop();
  times_.map = std::max(times_.map, handover_timer_.latest_ms() - times_.step);
}

void Stage::draw_sprites(const render::Camera& camera) const {
  for (std::size_t index = 0; const sim::Segment& segment : sprites_.segments()) {
    const sim::Step& step = sprites_.launched()[index++];
    sprite_renderer_.draw(
        {buffers_.buffer(segment.page), segment, step.ring, step.spawn.key, looks_[segment.emitter]}, camera,
        size_);
  }
}

void Stage::draw(sim::Ticks time, const render::Camera& camera, const render::Film& film,
                 const Viewport& viewport) {
  if (viewport.size.empty()) return;
  size_ = viewport.size;
  fit_buffers();
  advance(time, camera.lens(size_.width, size_.height));

  draw_timer_.start();
  post_.begin(size_, points_.empty() ? 0 : buffers_.buffer(sprites_.page_bytes().size()));
  draw_sprites(camera);
  draw_timer_.stop();

  post_timer_.start();
  post_.finish(film, viewport.framebuffer, viewport.left, viewport.bottom, viewport.encoding);
  post_timer_.stop();
  times_.draw = draw_timer_.latest_ms();
  times_.post = post_timer_.latest_ms();
  render::check_gl("draw a frame");
}

std::uint64_t Stage::count_alive() {
  return sprites_.count_alive(backend_, buffers_.map().pages()) + points_.count_alive();
}

std::size_t Stage::particle_bytes() const {
  const auto total = [](const sim::Simulation& part) {
    return std::reduce(part.page_bytes().begin(), part.page_bytes().end());
  };
  return total(sprites_) + total(points_.simulation());
}

std::vector<std::size_t> Stage::launch_emitters() const {
  std::vector<std::size_t> emitters;
  emitters.reserve(points_.launched().size() + sprites_.launched().size());
  for (std::size_t launch = 0; launch < points_.launched().size(); ++launch)
    emitters.push_back(points_.simulation().segments()[launch].emitter);
  for (std::size_t launch = 0; launch < sprites_.launched().size(); ++launch)
    emitters.push_back(sprites_.segments()[launch].emitter);
  return emitters;
}

std::vector<EchoedField> Stage::launch_fields(std::size_t launch) const {
  const auto fields_of = [](const auto& monitor, const auto& launched, std::size_t index) {
    const std::vector<EchoedField> echoed = monitor.fields(index);
    return echoed.empty() ? echoed_fields(launched[index]) : echoed;
  };
  const std::size_t passes = points_.launched().size();
  return launch < passes ? fields_of(echo_.points, points_.launched(), launch)
                         : fields_of(echo_.sprites, sprites_.launched(), launch - passes);
}

}  // namespace mote::app
