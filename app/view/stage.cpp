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
  pages_ = {bytes.size(), {}, {}, {}};
  bytes.insert(bytes.end(), trails_.page_bytes().begin(), trails_.page_bytes().end());
  const auto add_page = [&bytes](std::optional<std::size_t>& number, std::size_t size) {
    if (size == 0) return;
    number = bytes.size();
    bytes.push_back(size);
  };
  const std::size_t pixels = points_.empty() ? 0 : static_cast<std::size_t>(size_.width) * size_.height;
  add_page(pages_.order, sim::slots_in(painter_.particles().sorted_segments()) * sizeof(std::uint32_t));
  add_page(pages_.depths, painter_.can_hide_points() ? pixels * sizeof(float) : 0);
  add_page(pages_.light, pixels * sizeof(float4));
  const bool emptied = buffers_.resize(bytes);
  buffer_names_.clear();
  for (std::size_t page = 0; page < bytes.size(); ++page) buffer_names_.push_back(buffers_.buffer(page));
  if (!emptied) return;
  sprites_.forget_state();
  trails_.forget_samples();
  points_.forget_picture();
}

GLuint Stage::buffer_or_none(std::optional<std::size_t> page) const {
  return page ? buffers_.buffer(*page) : 0;
}

render::ParticleSources Stage::sources() const {
  return {buffer_names_, std::span(buffer_names_).subspan(pages_.first_trail), buffer_or_none(pages_.order)};
}

void Stage::load(const sim::World& world) {
  // Old memory goes before new is taken, in case a huge emitter changes from one kind to the other.
  points_.simulate(world);
  if (const sim::Selection sprites = emitters_where(world, sim::is_sprites);
      !sprites_.simulates(world, sprites)) {
    sim::Simulation edited(world, sim::kVertexBuffers, sprites);
    edited.carry_on_from(sprites_);
    sprites_ = std::move(edited);
    trails_.forget_samples();
  }
  steps_per_second_ = world.steps_per_second;
  trails_.load(world, sprites_);
  painter_.load(world, sprites_);
  if (painter_.particles().sorted_segments().empty()) {
    sorter_.reset();
  } else if (!sorter_) {
    sorter_ = backend_.make_depth_sorter();
  }
  fit_buffers();
  points_.load(world);
}

void Stage::move_sprites(sim::Pages pages, sim::Ticks time, std::uint32_t* echo) {
  trails_.record(backend_, sprites_, pages, pages.subspan(pages_.first_trail), time);
  sprites_.advance(backend_, pages, time, echo);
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
  move_sprites(pages, time, echo_for(echo_.sprites, sprites_));
  if (pages_.order) {
    sorter_->sort(pages.front(), painter_.particles().sorted_segments(), lens,
                  reinterpret_cast<std::uint32_t*>(pages[*pages_.order]));
  }
  if (pages_.light) {
    points_.draw(time, lens, pages[*pages_.light], echo_for(echo_.points, points_.simulation()),
                 pages_.depths ? reinterpret_cast<const float*>(pages[*pages_.depths]) : nullptr);
  }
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

// Points are hidden as they are stepped, so the solids must be there first. If some of those are spheres,
// they need a step before that: the one case in which a frame maps its buffers twice.
void Stage::paint_solids_first(const render::Shot& shot, sim::Ticks time) {
  if (has_spheres()) {
    render::ParticleBuffers::Mapping mapping = buffers_.map();
    move_sprites(mapping.pages(), time, nullptr);
    mapping.unmap();
    painter_.particles().follow(sprites_);
  }
  painter_.paint_solids(shot, sim::seconds_at(time, steps_per_second_), sources(),
                        buffer_or_none(pages_.depths));
  buffers_.take_from_gl(*pages_.depths);
}

void Stage::draw(sim::Ticks time, const render::Camera& camera, const render::Film& film,
                 const Viewport& viewport) {
  if (viewport.size.empty()) return;
  size_ = viewport.size;
  fit_buffers();
  const render::Shot shot{camera, size_};
  if (pages_.depths) paint_solids_first(shot, time);
  advance(time, camera.lens(size_.width, size_.height));

  draw_timer_.start();
  painter_.particles().follow(sprites_);
  if (!pages_.depths) painter_.paint_solids(shot, sim::seconds_at(time, steps_per_second_), sources(), 0);
  painter_.paint_picture(post_, shot, sources(), trails_, buffer_or_none(pages_.light));
  draw_timer_.stop();

  post_timer_.start();
  post_.finish(film, viewport.framebuffer, viewport.left, viewport.bottom, viewport.encoding);
  post_timer_.stop();
  times_.draw = draw_timer_.latest_ms();
  times_.post = post_timer_.latest_ms();
  backend_.free_stale_mirrors();
  render::check_gl("draw a frame");
}

std::uint64_t Stage::count_alive() {
  return sprites_.count_alive(backend_, buffers_.map().pages()) + points_.count_alive();
}

std::size_t Stage::particle_bytes() const {
  const auto total = [](const auto& part) {
    return std::reduce(part.page_bytes().begin(), part.page_bytes().end());
  };
  return total(sprites_) + total(trails_) + total(points_.simulation());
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
