// Gives libFuzzer's inputs to the reader that --reader= names. A reader may refuse an input with its own kind
// of error. Any other exception is a finding, and so is a scene that does not survive saving.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "app/assets/load_files.h"
#include "app/assets/readers.h"
#include "app/assets/tidy.h"
#include "app/scene/patch.h"
#include "app/scene/scene_source.h"
#include "app/scene/writer.h"
#include "layout/error.h"
#include "layout/python/dtype.h"
#include "layout/python/struct_format.h"
#include "layout/read/parameter_table.h"
#include "layout/text.h"
#include "render/embedded_file.h"
#include "sim/error.h"

// A fuzzed scene must not open whatever files it happens to name.
namespace mote {
std::span<const EmbeddedFile> scene_files() { return {}; }
std::span<const EmbeddedFile> asset_files() { return {}; }
void app::load_files(Scene& /*scene*/, const std::filesystem::path& /*folder*/) {}
}  // namespace mote

namespace mote::test {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

app::Scene scene_in(std::string_view text, std::vector<std::string> settings = {}) {
  return app::SceneSource({.name = "fuzzed", .settings = std::move(settings)}, std::string(text))
      .load({.bytes = 1e12});
}

void require_reads_as(std::string_view text, const app::Scene& scene) {
  try {
    require(scene_in(text) == scene, "a saved scene reads back as another");
  } catch (const BadInput& error) {
    require(false, error.what());
  }
}

void read_scene(std::string_view text) {
  const app::Scene scene = scene_in(text);
  require_reads_as(app::write_scene(scene), scene);
}

// One setting a line.
void read_settings(std::string_view text) {
  constexpr std::string_view kScene = R"(emitter = [{ name = "jet", rate = 5, shape.type = "box" }, {}]
force = [{ type = "drag" }]
camera.yaw = { times = [0, 1], values = [0, 90] })";
  app::write_scene(scene_in(kScene, layout::split_lines(text)));
}

// Two scenes with a line of dashes between. The first is edited into the second.
void save_scene(std::string_view text) {
  constexpr std::string_view kBetween = "\n---\n";
  const std::size_t split = text.find(kBetween);
  if (split == std::string_view::npos) return;
  scene_in(text.substr(0, split));
  const app::Scene edited = scene_in(text.substr(split + kBetween.size()));
  require_reads_as(app::patch_scene(std::string(text.substr(0, split)), edited), edited);
}

void read_field(std::string_view text) {
  const auto [lattice, values] = app::read_field({"a.fga", std::string(text)});
  require(std::ssize(values) == lattice.columns * lattice.rows * lattice.layers, "a field has gaps");
}

void read_mesh(const char* name, std::string_view bytes) {
  app::Asset asset{name, std::string(bytes)};
  const sim::Mesh mesh = app::read_mesh(asset);
  require(std::isfinite(sim::taxicab_length(mesh.high - mesh.low)), "a mesh is not finite");
  for (const sim::MeshTriangle& triangle : mesh.triangles)
    require(std::ranges::max(triangle.corners) < mesh.vertices.size(), "a corner is no vertex");
}

// Short of Assimp, which would open the buffers that the file names.
void tidy_gltf(std::string_view bytes) { (bytes.starts_with("glT") ? app::tidy_glb : app::tidy_gltf)(bytes); }

void read_format(std::string_view text) {
  const layout::TypeLayout type = layout::read_struct_format(text);
  for (const layout::Field& field : type.fields) require(field.end() <= type.size, "a field sticks out");
}

struct Reader {
  std::string_view name;
  void (*read)(std::string_view);
};

constexpr std::array<Reader, 11> kReaders{{
    {"scene", read_scene},
    {"set", read_settings},
    {"patch", save_scene},
    {"fga", read_field},
    {"obj", [](std::string_view bytes) { read_mesh("a.obj", bytes); }},
    {"ply", [](std::string_view bytes) { read_mesh("a.ply", bytes); }},
    {"stl", [](std::string_view bytes) { read_mesh("a.stl", bytes); }},
    {"gltf", tidy_gltf},
    {"format", read_format},
    {"dtype", [](std::string_view text) { layout::read_dtype(text, text.size() % 2 == 0); }},
    {"cubin", [](std::string_view bytes) { layout::parse_parameter_table(bytes); }},
}};

const Reader* chosen = nullptr;

}  // namespace
}  // namespace mote::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace mote::test;
  for (const std::string_view argument : std::span(*arguments, *count)) {
    for (const Reader& reader : kReaders) {
      if (argument == "--reader=" + std::string(reader.name)) chosen = &reader;
    }
  }
  require(chosen != nullptr, "name a reader, as in --reader=scene");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    mote::test::chosen->read({bytes, size});
  } catch (const mote::BadInput&) {
    return 0;
  } catch (const mote::layout::InputError&) {
    return 0;
  } catch (const mote::layout::CannotTell&) {
    return 0;
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
