// The benchmark's cases. Each times one thing, checks its result, and measures its baseline and limit.
#pragma once

#include "app/bench/fountain.h"
#include "app/bench/result.h"
#include "app/scene/scene_source.h"
#include "render/interop.h"
#include "sim/select_backend.h"

namespace mote::app {

sim::World world_of(const Fountain& fountain);
Scene scene_of(const Fountain& fountain, const Shot& shot);

// These need no GL.
Result time_step(sim::Backend& backend, const Fountain& fountain);
Result time_step(sim::Backend& backend, const sim::World& world);
Result time_frame(sim::Backend& backend, const Fountain& fountain, const Shot& shot);
Result time_frame(sim::Backend& backend, const Scene& scene, render::Size size);
Result time_seek(sim::Backend& backend, const sim::World& world);
Result time_checks(sim::Backend& backend, const Scene& scene);

// These throw Unavailable if there is no offscreen GL.
Result time_step_in_vertex_buffer(sim::Backend& backend, render::Interop* interop, const Fountain& fountain);
Result time_map(sim::Backend& backend, render::Interop* interop, const Fountain& fountain);
Result time_view(const sim::SelectedBackend& selected, render::Interop* interop, const Scene& scene,
                 render::Size size);

}  // namespace mote::app
