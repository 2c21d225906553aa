#include "app/commands/bench.h"

#include <fmt/ranges.h>

#include <set>

#include "app/bench/cases.h"
#include "app/bench/contact_cases.h"
#include "app/bench/output_cases.h"
#include "app/files/output_file.h"
#include "sim/births.h"
#include "sim/error.h"

namespace mote::app {
namespace {

struct Case {
  std::string name;
  std::function<Result()> run;
};

void require_room(const sim::Backend& backend, std::uint64_t particles) {
  sim::Validator validator;
  validator.check_together(world_of({particles}), sim::budget_of(backend));
  if (!validator.problems().empty()) throw BadInput("--particles: " + validator.problems().front().reason);
}

std::vector<std::uint64_t> fountain_sizes(const BenchOptions& options, const sim::Backend& backend,
                                          const std::vector<double>& usual) {
  std::vector<std::uint64_t> sizes;
  for (const double size : options.particles.empty() ? usual : options.particles) {
    sizes.push_back(std::max<std::uint64_t>(std::llround(size * options.simulation.scene.scale), 1));
    if (!options.particles.empty()) require_room(backend, sizes.back());
  }
  return sizes;
}

void add_fountain_cases(std::vector<Case>& cases, const sim::SelectedBackend& selected,
                        render::Interop* interop, const Fountain& fountain, render::Size size) {
  sim::Backend& backend = *selected.backend;
  const Fountain ranged{fountain.particles, 2, 4, fountain.emitters};
  Fountain swirling = fountain;
  swirling.swirls = true;
  const auto add_frame = [&](const char* name, const Fountain& which, float distance) {
    cases.push_back(
        {name, [=, &backend] { return time_frame(backend, which, {distance, size.width, size.height}); }});
  };
  cases.push_back({"step/fountain", [=, &backend] { return time_step(backend, fountain); }});
  cases.push_back({"step/fountain-ranged", [=, &backend] { return time_step(backend, ranged); }});
  cases.push_back({"step/fountain-curl", [=, &backend] { return time_step(backend, swirling); }});
  if (backend.is_cuda()) {
    cases.push_back({"step/fountain-vbo",
                     [=, &backend] { return time_step_in_vertex_buffer(backend, interop, fountain); }});
    cases.push_back({"map/fountain", [=, &backend] { return time_map(backend, interop, fountain); }});
  }
  cases.push_back({"seek/fountain", [=, &backend] { return time_seek(backend, world_of(fountain)); }});
  add_frame("frame/fountain", fountain, Shot::kNear);
  add_frame("frame/fountain-far", fountain, Shot::kFar);
  add_frame("frame/fountain-dot", fountain, Shot::kDot);
  add_frame("frame/fountain-ranged", ranged, Shot::kNear);
  add_frame("frame/fountain-curl", swirling, Shot::kNear);
  cases.push_back({"view/fountain",
                   [=, &selected] { return time_view(selected, interop, scene_of(fountain, {}), size); }});
}

void add_output_cases(std::vector<Case>& cases, const BenchOptions& options, sim::Backend& backend,
                      render::Interop* interop) {
  for (const std::uint64_t particles : fountain_sizes(options, backend, {backend.is_cuda() ? 2e7 : 1e6})) {
    cases.push_back({"render/fountain",
                     [=, &backend] { return time_render(backend, interop, {particles}, options.size); }});
    cases.push_back({"export/fountain", [=, &backend] { return time_export(backend, {particles}); }});
  }
}

bool has_spheres(const Scene& scene) { return std::ranges::any_of(scene.world.emitters, sim::has_contacts); }

void add_scene_cases(std::vector<Case>& cases, sim::Backend& backend, const std::string& label,
                     const Scene& scene, render::Size size) {
  // The other cases count on any moment being cheap to reach.
  if (has_spheres(scene))
    return cases.push_back({"second/" + label, [=, &backend] { return time_second(backend, scene.world); }});
  cases.push_back({"step/" + label, [=, &backend] { return time_step(backend, scene.world); }});
  cases.push_back({"seek/" + label, [=, &backend] { return time_seek(backend, scene.world); }});
  if (std::ranges::any_of(scene.world.emitters, sim::is_points))
    cases.push_back({"frame/" + label, [=, &backend] { return time_frame(backend, scene, size); }});
}

// Each built-in scene is drawn as it is, and stepped with as many slots as make the figures comparable.
void add_gallery_cases(std::vector<Case>& cases, const BenchOptions& options,
                       const sim::SelectedBackend& selected, render::Interop* interop) {
  sim::Backend& backend = *selected.backend;
  const double slots = (backend.is_cuda() ? 0x1p24 : 0x1p18) * options.simulation.scene.scale;
  for (const std::string& name : built_in_scenes()) {
    const Scene scene = SceneSource({.name = name, .settings = {}}).load();
    Scene scaled = scene;
    double own_slots = 0;
    for (const sim::Emitter& emitter : scene.world.emitters) own_slots += slots_needed(scene.world, emitter);
    if (!has_spheres(scene)) scale_particles(scaled.world, slots / own_slots);
    add_scene_cases(cases, backend, "gallery-" + name, scaled, options.size);
    cases.push_back({"view/gallery-" + name,
                     [=, &selected] { return time_view(selected, interop, scene, kDefaultWindow); }});
  }
}

void add_pile_cases(std::vector<Case>& cases, const BenchOptions& options, sim::Backend& backend) {
  const auto usual = backend.is_cuda() ? std::vector{0x1p14, 0x1p17, 0x1p20, 0x1p24} : std::vector{0x1p14};
  for (const std::uint64_t spheres : fountain_sizes(options, backend, usual)) {
    cases.push_back({"contacts/pile", [=, &backend] { return time_pile(backend, spheres); }});
    if (spheres > 1U << 20U) continue;  // settling it again would take long
    cases.push_back({"second/pile", [=, &backend] { return time_pile_second(backend, spheres); }});
  }
}

std::vector<Case> list_cases(const BenchOptions& options, const sim::SelectedBackend& selected,
                             render::Interop* interop) {
  sim::Backend& backend = *selected.backend;
  const SceneSource source(options.simulation.scene);
  const Scene scene = source.load(sim::budget_of(backend));
  const std::string label = options.scene_given ? source.title() : "default";
  const render::Size size = options.scene_given ? options.size : kDefaultWindow;
  std::vector<Case> cases;
  if (options.scene_given) {
    if (!options.particles.empty())
      throw BadInput("--particles is for the standard cases; give a scene --scale instead");
    add_scene_cases(cases, backend, label, scene, size);
  } else {
    const std::vector<double> usual = backend.is_cuda() ? std::vector{0x1p24, 0x1p27} : std::vector{0x1p22};
    for (const std::uint64_t particles : fountain_sizes(options, backend, usual))
      add_fountain_cases(cases, selected, interop,
                         {.particles = particles, .emitters = std::min(options.emitters, particles)},
                         options.size);
    if (options.particles.empty()) add_gallery_cases(cases, options, selected, interop);
    add_pile_cases(cases, options, backend);
    add_output_cases(cases, options, backend, interop);
  }
  cases.push_back({"check/" + label, [=, &backend] { return time_checks(backend, scene); }});
  cases.push_back({"view/" + label, [=, &selected] { return time_view(selected, interop, scene, size); }});
  return cases;
}

void keep_matching(std::vector<Case>& cases, const std::string& filter) {
  std::set<std::string> names;
  for (const Case& one : cases) names.insert(one.name);
  std::erase_if(cases, [&](const Case& one) { return (one.name + "$").find(filter) == std::string::npos; });
  if (cases.empty())
    throw BadInput(fmt::format("--filter {:?} matches none of: {}", filter, fmt::join(names, ", ")));
}

}  // namespace

int run_command(const BenchOptions& options, Platform& platform) {
  const sim::SelectedBackend selected = open_backend(options.simulation.backend, platform);
  std::vector<Case> cases = list_cases(options, selected, platform.interop.get());
  keep_matching(cases, options.filter);
  std::optional<OutputFile> json;
  if (!options.json.empty()) {
    // `--json scene.toml` is an easy slip, and must not cost the scene.
    if (std::filesystem::is_regular_file(options.json)) require_extension(options.json, ".json");
    json.emplace(options.json, OutputFile::Existing::replace);
  }

  fmt::print("{}", table_heading(*selected.backend));
  std::vector<Result> results;
  for (const auto& [name, run] : cases) {
    try {
      results.emplace_back(run()).name = name;
      fmt::print("{}", table_row(results.back()));
    } catch (const Unavailable& error) {
      tell(fmt::format("skipped {}: {}", name, error.what()));
    }
    std::fflush(stdout);
  }
  if (json) {
    json->write(results_as_json(*selected.backend, results));
    json->commit();
  }
  return results.empty() ? kFailure : kSuccess;
}

}  // namespace mote::app
