// Turns a world and a time into a picture: map, step, unmap, draw, post-process.
#pragma once

#include <optional>

#include "app/inspect/echo_monitor.h"
#include "app/view/painter.h"
#include "render/gl_timer.h"
#include "render/particle_buffers.h"
#include "render/post_process.h"
#include "sim/drawing/depth_sort.h"
#include "sim/points/point_cloud.h"
#include "sim/validate.h"

namespace mote::app {

// A rectangle of a framebuffer, in pixels from its lower left corner.
struct Viewport {
  GLuint framebuffer = 0;
  int left = 0;
  int bottom = 0;
  render::Size size;
  render::Encoding encoding = {};
};

// In milliseconds. Nothing waits for a timer, so each figure may be a few frames old.
struct FrameTimes {
  double step = 0;
  double map = 0;  // and unmap, or the copy that stands in for them
  double draw = 0;
  double post = 0;
};

// The echoes of both kinds of launch.
struct Echoes {
  explicit Echoes(sim::Backend& backend) : sprites(backend), points(backend) {}

  [[nodiscard]] std::uint64_t frames_checked() const {
    return std::max(sprites.frames_checked(), points.frames_checked());
  }
  [[nodiscard]] std::uint64_t frames_differing() const {
    return std::max(sprites.frames_differing(), points.frames_differing());
  }

  EchoMonitor<sim::Step> sprites;
  EchoMonitor<sim::PointPass> points;
};

class Stage {
 public:
  // A GL context must be current. `interop` may be null if the back end is the CPU.
  Stage(sim::Backend& backend, render::Interop* interop);

  // `world` must be valid. If this throws Unavailable, load another world before drawing.
  void load(const sim::World& world);

  // The time, up to `time`, that draw() can show after about `patience_ms` of work on spheres that touch.
  sim::Ticks approach(sim::Ticks time, double patience_ms) {
    return sprites_.approach(backend_, time, patience_ms);
  }

  // Does nothing if the viewport is empty.
  void draw(sim::Ticks time, const render::Camera& camera, const render::Film& film,
            const Viewport& viewport);

  // Makes the next draw() count the live particles, which costs it a wait.
  void count_at_next_draw() { count_wanted_ = true; }
  [[nodiscard]] std::uint64_t last_count() const { return alive_; }
  [[nodiscard]] std::uint64_t count_alive();

  [[nodiscard]] const sim::MemoryBudget& budget() const { return budget_; }
  [[nodiscard]] bool has_spheres() const { return painter_.has_spheres(); }
  [[nodiscard]] std::size_t particle_bytes() const;
  [[nodiscard]] const FrameTimes& times() const { return times_; }
  [[nodiscard]] const render::ParticleBuffers& buffers() const { return buffers_; }
  [[nodiscard]] const render::RenderTarget& hdr() const { return post_.hdr(); }
  [[nodiscard]] const Echoes& echo() const { return echo_; }

  // The last frame's launches: which emitter each was for, and its fields beside their echo.
  [[nodiscard]] std::vector<std::size_t> launch_emitters() const;
  [[nodiscard]] std::vector<EchoedField> launch_fields(std::size_t launch) const;

 private:
  // Where each kind of page is among the buffers. Those of the sprites and spheres come first.
  struct PageNumbers {
    std::size_t first_trail = 0;
    std::optional<std::size_t> order;   // the index buffer of the sorted sprites
    std::optional<std::size_t> depths;  // of the solids, for the points
    std::optional<std::size_t> light;   // the points' picture
  };

  void fit_buffers();
  [[nodiscard]] GLuint buffer_or_none(std::optional<std::size_t> page) const;
  [[nodiscard]] render::ParticleSources sources() const;
  void move_sprites(sim::Pages pages, sim::Ticks time, std::uint32_t* echo);
  void paint_solids_first(const render::Shot& shot, sim::Ticks time);
  void advance(sim::Ticks time, const sim::Lens& lens);
  void step(sim::Pages pages, sim::Ticks time, const sim::Lens& lens);

  sim::Backend& backend_;
  render::ParticleBuffers buffers_;
  PageNumbers pages_;
  std::vector<GLuint> buffer_names_;
  Painter painter_;
  render::PostProcess post_;
  sim::MemoryBudget budget_;
  sim::Simulation sprites_{{}};  // and spheres
  sim::Trails trails_;
  std::unique_ptr<sim::DepthSorter> sorter_;
  sim::PointCloud points_;
  render::Size size_;
  std::int64_t steps_per_second_ = 1;
  Echoes echo_;

  std::unique_ptr<sim::Timer> step_timer_;
  bool step_timer_running_ = false;
  render::GlTimer handover_timer_;
  render::GlTimer draw_timer_;
  render::GlTimer post_timer_;
  FrameTimes times_;
  bool count_wanted_ = false;
  std::uint64_t alive_ = 0;
};

}  // namespace mote::app
