// The files that a scene names.
#include <filesystem>

#include "app/assets/load_files.h"
#include "app/scene/scene_source.h"
#include "tests/assets/reading.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
constexpr const char* kScene = R"([[emitter]]
shape = { type = "mesh", file = "形.obj" }
[[collider]]
type = "mesh"
file = "./形.obj"
resolution = 8
[[force]]
type = "vector_field"
file = "built-in:roll.fga"
)";

sim::File<sim::Mesh>& emitted(app::Scene& scene) {
  return std::get<sim::MeshShape>(scene.world.emitters[0].shape).file;
}

TEST(SceneFiles, AreFoundBesideTheSceneAndReadOnce) {
  const Workspace folder;
  const std::string mesh = folder.write("形.obj", kTriangle);
  app::Scene scene = app::SceneSource({folder.write("a.toml", kScene), {}}).load();
  const auto content = emitted(scene).content;
  ASSERT_TRUE(content);
  EXPECT_EQ(std::get<sim::MeshCollider>(scene.world.colliders[0]).file.content, content);
  EXPECT_EQ(std::get<sim::Applied<sim::VectorField>>(scene.world.forces[0]).file.content->lattice.rows, 11);
  EXPECT_THAT(app::files_on_disk(scene, folder.path("")), testing::ElementsAre(mesh));

  std::filesystem::remove(mesh);
  app::load_files(scene, folder.path(""));
  EXPECT_EQ(emitted(scene).content, content);
}

TEST(SceneFiles, AChangedFileMakesADifferentScene) {
  const Workspace folder;
  const app::SceneRequest request{folder.write("a.toml", kScene), {}};
  folder.write("形.obj", kTriangle);
  const app::Scene before = app::SceneSource(request).load();
  EXPECT_TRUE(app::SceneSource(request).load() == before);
  folder.write("形.obj", replace_all(kTriangle, "v 1", "v 2"));
  EXPECT_FALSE(app::SceneSource(request).load() == before);
}

TEST(SceneFiles, AProblemNamesTheLineTheKeyTheFileAndTheCause) {
  const Workspace folder;
  const std::string scene = folder.write("a.toml", kScene);
  const Outcome missing = folder.mote({"check", scene});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err,
              HasSubstr("a.toml:2: emitter[0].shape.file: " + folder.path("形.obj") + ": No such file"));
  folder.write("形.obj", "v 0 0 0\nv 1 0");
  EXPECT_THAT(folder.mote({"check", scene}).err, HasSubstr("形.obj: line 2: too few numbers"));
}

}  // namespace
}  // namespace mote::test
