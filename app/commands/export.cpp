#include "app/commands/export.h"

#include <fmt/format.h>

#include "app/files/ply.h"

namespace mote::app {

int run_command(const ExportOptions& options, Platform& platform) {
  require_extension(options.output, ".ply");
  const SceneSource source(options.simulation.scene);
  const std::unique_ptr<sim::Backend> backend = open_backend(options.simulation.backend, platform).backend;
  const sim::World world = source.load(sim::budget_of(*backend)).world;
  OutputFile file(options.output,
                  options.overwrite ? OutputFile::Existing::replace : OutputFile::Existing::keep);

  sim::Simulation simulation(world);
  const sim::PlainPages memory(*backend, simulation.page_bytes());
  simulation.advance(*backend, memory.pages(), sim::ticks_at(options.seconds, world.steps_per_second));
  const std::uint64_t alive = write_ply(file, world, simulation, *backend, memory.pages());
  file.commit();
  fmt::print("{}: {} particles at {} s\n", options.output, alive, options.seconds);
  return kSuccess;
}

}  // namespace mote::app
