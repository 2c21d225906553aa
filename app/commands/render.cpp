#include "app/commands/render.h"

#include <fmt/format.h>

#include "app/output/watched.h"
#include "app/view/stage.h"
#include "render/offscreen_context.h"

namespace mote::app {

int run_command(const RenderOptions& options, Platform& platform) {
  const SceneSource source(options.simulation.scene);
  const Plan plan = plan_render(options.output, options.picture);
  const render::OffscreenContext context;
  const sim::SelectedBackend selected = open_backend_for_gl(options.simulation.backend, platform);
  Stage stage(*selected.backend, platform.interop.get());
  const Scene scene = source.load(stage.budget());
  stage.load(scene.world);
  return run_watched(
      plan,
      [&](const Watcher& watcher) { return render_frames(plan, options.picture, scene, stage, watcher); },
      [&] { return fmt::format("{}x{}", options.picture.size.width, options.picture.size.height); });
}

}  // namespace mote::app
