#include "app/commands/check.h"

#include <fmt/format.h>

#include "app/scene/writer.h"
#include "sim/births.h"
#include "sim/error.h"
#include "sim/host_memory.h"

namespace mote::app {
namespace {

std::string summary(const std::string& name, const sim::World& world) {
  double slots = 0;
  for (const sim::Emitter& emitter : world.emitters) slots += sim::slots_needed(world, emitter);
  return fmt::format("{}: ok, {} emitter{}, room for {:.0f} particles in {}\n", name, world.emitters.size(),
                     world.emitters.size() == 1 ? "" : "s", slots,
                     sim::format_bytes(slots * sim::kBytesPerSlot));
}

}  // namespace

int run_command(const CheckOptions& options, Platform& platform) {
  if (options.reference) {
    fmt::print("{}", scene_reference());
    return kSuccess;
  }
  if (options.scenes.empty()) throw BadInput("check: name at least one scene");
  const sim::MemoryBudget budget =
      sim::budget_of(*sim::select_backend(options.simulation.backend, platform.cuda.get()).backend);
  int status = kSuccess;
  for (const std::string& name : options.scenes) {
    SceneRequest request = options.simulation.scene;
    request.name = name;
    try {
      const Scene scene = SceneSource(request).load(budget);
      fmt::print("{}", options.print ? write_scene(scene) : summary(name, scene.world));
    } catch (const BadInput& error) {
      fmt::print(stderr, "{}\n", error.what());
      status = kBadInput;
    }
  }
  return status;
}

}  // namespace mote::app
