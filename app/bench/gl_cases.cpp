#include <algorithm>

#include "app/bench/cases.h"
#include "app/bench/stepping.h"
#include "app/bench/verify.h"
#include "app/view/viewer.h"
#include "render/offscreen_context.h"
#include "sim/error.h"
#include "sim/stopwatch.h"

namespace mote::app {
namespace {

struct VertexBufferRig {
  VertexBufferRig(sim::Backend& backend, render::Interop* interop, const Fountain& fountain)
      : world(world_of(fountain)), simulation(world, sim::kVertexBuffers), buffers(backend, interop) {
    buffers.resize(simulation.page_bytes());
    if (!buffers.uses_interop()) throw Unavailable("interop is " + buffers.describe_path());
  }

  sim::World world;
  sim::Simulation simulation;
  render::OffscreenContext context;
  render::ParticleBuffers buffers;
};

}  // namespace

Result time_step_in_vertex_buffer(sim::Backend& backend, render::Interop* interop, const Fountain& fountain) {
  const auto time_mapped = [&] {
    VertexBufferRig rig(backend, interop, fountain);
    return time_steps(backend, rig.world, rig.simulation, rig.buffers.map().pages());
  };
  return beside_usual_step(backend, fountain, time_mapped());
}

Result time_map(sim::Backend& backend, render::Interop* interop, const Fountain& fountain) {
  VertexBufferRig rig(backend, interop, fountain);
  rig.simulation.advance(backend, rig.buffers.map().pages(), sim::ticks_at_step(settled_step(rig.world)));
  const Timing ms = measure(*backend.make_timer(), [&] { rig.buffers.map().unmap(); });
  // The particles must have outlived all that mapping.
  const std::uint64_t alive = rig.simulation.count_alive(backend, rig.buffers.map().pages());
  verify_close("the live count", static_cast<double>(alive), static_cast<double>(fountain.particles), 0);
  return {.name = {}, .particles = alive, .ms = ms};
}

Result time_view(const sim::SelectedBackend& selected, render::Interop* interop, const Scene& scene,
                 render::Size size) {
  constexpr int kFramesInSample = 4;
  const std::unique_ptr<Screen> screen = open_offscreen(size);
  Viewer viewer(scene, selected, interop, *screen, {});
  const sim::World& world = viewer.scene().running().world;
  viewer.playback().step(settled_step(world), world.steps_per_second);
  const Timing ms = sample([&] {
    const sim::Stopwatch stopwatch;
    for (int frame = 0; frame < kFramesInSample && screen->next_frame(); ++frame) {
      viewer.draw(1.0 / 60);
      screen->present();
    }
    glFinish();
    return stopwatch.ms() / kFramesInSample;
  });

  const std::uint64_t alive = viewer.stage().count_alive();
  const render::RenderTarget& hdr = viewer.stage().hdr();
  const render::Image light = render::read_image(hdr.framebuffer(), hdr.size());
  if (alive > 0 && std::ranges::max(light.rgb) == 0)
    throw std::runtime_error("the timed frames show no particle");
  return {.name = {}, .particles = alive, .ms = ms};
}

}  // namespace mote::app
