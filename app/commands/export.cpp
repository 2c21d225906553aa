#include "app/commands/export.h"

#include <fmt/format.h>

#include "app/output/export_job.h"
#include "app/output/watched.h"
#include "sim/host_memory.h"

namespace mote::app {

int run_command(const ExportOptions& options, Platform& platform) {
  const SceneSource source(options.simulation.scene);
  const Plan plan = plan_export(options.output);
  const std::unique_ptr<sim::Backend> backend = open_backend(options.simulation.backend, platform).backend;
  const sim::World world = source.load(export_budget(*backend)).world;
  const double bytes = estimate_cache_bytes(plan, options.keep, world, *backend);
  require_disk_space(plan, bytes);
  if (plan.to_do().size() > 1) tell(fmt::format("the cache will take about {}", sim::format_bytes(bytes)));

  Exported exported;
  const auto job = [&](const Watcher& watcher) {
    exported = export_frames(plan, options.keep, world, *backend, watcher);
    return exported.frames;
  };
  return run_watched(plan, job, [&] {
    return fmt::format("{} particles{}", exported.particles / exported.frames,
                       exported.frames > 1 ? " on average" : "");
  });
}

}  // namespace mote::app
