// Turns a world and a time into a picture: map, step, unmap, draw, post-process.
#pragma once

#include <optional>

#include "app/inspect/echo_monitor.h"
#include "render/gl_timer.h"
#include "render/particle_buffers.h"
#include "render/post_process.h"
#include "render/sprite_renderer.h"
#include "sim/validate.h"

namespace mote::app {

// A rectangle of a framebuffer, in pixels from its lower left corner.
struct Viewport {
  GLuint framebuffer = 0;
  int left = 0;
  int bottom = 0;
  render::Size size;
};

// In milliseconds. Nothing waits for a timer, so each figure may be a few frames old.
struct FrameTimes {
  double step = 0;
  double map = 0;  // and unmap, or the copy that stands in for them
  double draw = 0;
  double post = 0;
};

class Stage {
 public:
  // A GL context must be current. `interop` may be null if the back end is the CPU.
  Stage(sim::Backend& backend, render::Interop* interop);

  // `world` must be valid. If this throws Unavailable, load another world before drawing.
  void load(const sim::World& world);

  // Does nothing if the viewport is empty.
  void draw(sim::Ticks time, const render::Camera& camera, const render::Film& film,
            const Viewport& viewport);

  // Makes the next draw() count the live particles, which costs it a wait.
  void count_at_next_draw() { count_wanted_ = true; }
  [[nodiscard]] std::uint64_t last_count() const { return alive_; }
  [[nodiscard]] std::uint64_t count_alive();

  [[nodiscard]] const sim::MemoryBudget& budget() const { return budget_; }
  [[nodiscard]] std::size_t particle_bytes() const;
  [[nodiscard]] const FrameTimes& times() const { return times_; }
  [[nodiscard]] const render::ParticleBuffers& buffers() const { return buffers_; }
  [[nodiscard]] const render::RenderTarget& hdr() const { return post_.hdr(); }
  [[nodiscard]] const sim::Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const EchoMonitor<sim::Step>& echo() const { return echo_; }

 private:
  void advance(sim::Ticks time);
  void step(sim::Pages pages, sim::Ticks time);
  void draw_sprites(const render::Camera& camera, render::Size size) const;

  sim::Backend& backend_;
  render::ParticleBuffers buffers_;
  render::SpriteRenderer sprites_;
  render::PostProcess post_;
  sim::MemoryBudget budget_;
  sim::Simulation simulation_{{}};
  std::vector<sim::Look> looks_;
  EchoMonitor<sim::Step> echo_;

  std::unique_ptr<sim::Timer> step_timer_;
  bool step_timer_running_ = false;
  render::GlTimer draw_timer_;
  render::GlTimer post_timer_;
  FrameTimes times_;
  bool count_wanted_ = false;
  std::uint64_t alive_ = 0;
};

}  // namespace mote::app
