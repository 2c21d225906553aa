// Undo, saving and reloading, with real files.
#include "app/edit/document.h"

#include <gmock/gmock.h>

#include "app/assets/load_files.h"
#include "app/edit/file_paths.h"
#include "app/edit/keys.h"
#include "app/edit/things.h"
#include "app/scene/writer.h"
#include "sim/error.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using app::Thing;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
constexpr const char* kJet = "[[emitter]]\nrate = 500 # mine\nspread = 1\n";
constexpr const char* kFromMesh = "[[emitter]]\nshape = { type = 'mesh', file = 'a.obj' }\n";

class Documents : public testing::Test {
 protected:
  void open(const std::string& text, double scale = 1, std::vector<std::string> settings = {}) {
    document.emplace(app::SceneSource({workspace.write("s.toml", text), std::move(settings), scale}),
                     sim::MemoryBudget{});
  }

  // As the viewer does, for long enough to notice a change on disk.
  void frames() {
    for (int frame = 0; frame < 4; ++frame) {
      document->watch_files(1);
      document->finish_edit();
      app::load_files(document->draft(), document->folder());
      document->live().apply({}, [](const sim::World& /*world*/) {});
    }
  }

  void set_spread(float degrees) {
    document->draft().world.emitters.at(0).spread = degrees;
    frames();
  }

  void orbit_to(float yaw) { document->steer(render::Camera{.yaw = yaw}); }
  const sim::Emitter& running() { return document->live().running().world.emitters.at(0); }
  float mesh_width() { return std::get<sim::MeshShape>(running().shape).file.content->high.x; }
  bool is_edited() { return document->history().has_unsaved_edits(); }
  std::string text(const std::string& name = "s.toml") { return read_file(workspace.path(name)); }

  Workspace workspace;
  std::optional<app::Document> document;
};

TEST_F(Documents, UnsavedEditsAreRescuedToANewFileEvenWithAProblem) {
  open(kJet);
  EXPECT_EQ(document->rescue(), "");
  workspace.write("s-rescued.toml", "# from last time");
  set_spread(999);
  EXPECT_EQ(document->rescue(), workspace.path("s-rescued-2.toml"));
  EXPECT_THAT(text("s-rescued-2.toml"), HasSubstr("spread = 999"));
  EXPECT_EQ(text("s-rescued.toml"), "# from last time");
  EXPECT_EQ(text(), kJet);
}

TEST_F(Documents, ALoadedSceneIsNotReadAgainButMustFitInMemory) {
  const std::string mesh = workspace.write("a.obj", kTriangle);
  const app::SceneSource source({workspace.write("s.toml", kFromMesh), {}, 1});
  const app::Document::Loaded loaded{source, source.load_unscaled({})};
  EXPECT_THROW(app::Document(loaded, {.bytes = 100}), BadInput);
  fs::remove(mesh);
  document.emplace(loaded, sim::MemoryBudget{});
  EXPECT_EQ(mesh_width(), 1);
}

TEST_F(Documents, UndoAndRedoWalkTheEditsAndLeaveTheViewAlone) {
  open(kJet);
  set_spread(2);
  orbit_to(50);
  set_spread(3);
  document->undo();
  document->undo();
  frames();
  EXPECT_EQ(running().spread, 1);
  EXPECT_EQ(document->draft().camera.yaw, 50);
  EXPECT_FALSE(is_edited());
  EXPECT_FALSE(document->history().can_undo());
  document->redo();
  frames();
  EXPECT_EQ(running().spread, 2);
  EXPECT_TRUE(is_edited());
  set_spread(7);
  EXPECT_FALSE(document->history().can_redo());
}

TEST_F(Documents, ACameraThatIsTypedInIsAnEditAndANanIsOnlyOne) {
  open(kJet);
  document->draft().camera.yaw = NAN;
  frames();
  EXPECT_TRUE(is_edited());
  document->undo();
  EXPECT_EQ(document->draft().camera.yaw, 0);
  EXPECT_FALSE(document->history().can_undo());
}

TEST_F(Documents, SavingLeavesOutTheScaleAndTakesInTheSettings) {
  open(kJet, 0.1, {"emitter.spread=5"});
  frames();
  EXPECT_FALSE(is_edited());
  EXPECT_EQ(std::get<sim::Rate>(running().emission).amount.value, 50);
  document->save(workspace.path("s.toml"));
  EXPECT_EQ(text(), "[[emitter]]\nrate = 500 # mine\nspread = 5\n");
}

TEST_F(Documents, SavingGoesThroughALinkAndKeepsPermissions) {
  fs::create_symlink(workspace.write("real.toml", ""), workspace.path("s.toml"));
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(workspace.path("real.toml"), kPrivate);
  open(kJet);
  set_spread(2);
  document->save(document->file());
  EXPECT_FALSE(is_edited());
  EXPECT_TRUE(fs::is_symlink(workspace.path("s.toml")));
  EXPECT_THAT(text("real.toml"), HasSubstr("spread = 2"));
  EXPECT_EQ(fs::status(workspace.path("real.toml")).permissions(), kPrivate);
  EXPECT_EQ(std::distance(fs::directory_iterator(workspace.path("")), {}), 2);
}

TEST_F(Documents, ASaveThatFailsChangesNothing) {
  open(kJet);
  set_spread(999);
  EXPECT_THAT([&] { document->save(document->file()); },
              testing::ThrowsMessage<BadInput>(HasSubstr("emitter[0].spread")));
  set_spread(2);
  EXPECT_THROW(document->save(workspace.path("s.toml/inside.toml")), BadInput);
  EXPECT_EQ(text(), kJet);
  EXPECT_EQ(document->file(), workspace.path("s.toml"));
  EXPECT_TRUE(is_edited());
}

TEST_F(Documents, InAnotherFolderPathsStillFindTheirFilesEvenAfterUndo) {
  workspace.write("a.obj", kTriangle);
  fs::create_directories(workspace.path("deep/down"));
  fs::create_directory_symlink(workspace.path("deep/down"), workspace.path("link"));
  open(kFromMesh);
  set_spread(2);
  document->save(workspace.path("link/t.toml"));
  EXPECT_THAT(text("deep/down/t.toml"), HasSubstr(R"(file = "../../a.obj")"));
  EXPECT_NO_THROW((void)app::SceneSource({.name = workspace.path("link/t.toml"), .settings = {}}).load());
  EXPECT_EQ(text(), kFromMesh);
  document->undo();
  EXPECT_EQ(std::get<sim::MeshShape>(document->draft().world.emitters[0].shape).file.path, "../../a.obj");
}

TEST_F(Documents, WithAbsolutePathsASceneIsReadFromAnywhere) {
  workspace.write("a.obj", kTriangle);
  open(kFromMesh);
  const std::string text = app::write_scene(app::with_absolute_paths(document->draft(), document->folder()));
  EXPECT_NO_THROW((void)app::SceneSource({.name = "/dev/stdin", .settings = {}}, text).load());
}

TEST_F(Documents, AChangedFileIsReloadedAndABadOneKeepsTheLastGoodScene) {
  open(kJet);
  orbit_to(50);
  workspace.write("s.toml", "[[emitter]]\nspread = 20");
  frames();
  EXPECT_EQ(running().spread, 20);
  EXPECT_EQ(document->live().running().camera.yaw, 50);
  EXPECT_FALSE(is_edited());
  for (const auto& [bad, reason] :
       {std::pair{"[[emitter]]\nspraed = 3", "s.toml:2"}, {"[[emitter", "not TOML"}, {kFromMesh, "a.obj"}}) {
    workspace.write("s.toml", bad);
    frames();
    EXPECT_THAT(document->disk.error, HasSubstr(reason));
    EXPECT_EQ(running().spread, 20);
  }
  workspace.write("a.obj", kTriangle);
  frames();
  EXPECT_EQ(document->disk.error, "");
  EXPECT_EQ(mesh_width(), 1);
}

TEST_F(Documents, AChangedMeshIsReadAgainAndIsNoEdit) {
  workspace.write("a.obj", kTriangle);
  open(kFromMesh);
  workspace.write("a.obj", "v 0 0 0\nv 25 0 0\nv 0 1 0\nf 1 2 3\n");
  frames();
  EXPECT_EQ(mesh_width(), 25);
  workspace.write("a.obj", "");
  frames();
  EXPECT_EQ(mesh_width(), 25);
  EXPECT_THAT(document->live().problems().at(0).reason, HasSubstr("empty"));
  EXPECT_FALSE(document->history().can_undo());
}

TEST_F(Documents, AChangedFileNeverSilentlyTakesUnsavedEdits) {
  open(kJet);
  set_spread(2);
  EXPECT_FALSE(document->would_overwrite(document->file()));
  workspace.write("s.toml", "[[emitter]]\nspread = 20");
  EXPECT_TRUE(document->would_overwrite(document->file()));
  frames();
  EXPECT_TRUE(document->disk.is_newer);
  EXPECT_EQ(running().spread, 2);
  document->reload();
  frames();
  EXPECT_EQ(running().spread, 20);
  document->undo();
  frames();
  EXPECT_EQ(running().spread, 2);
  EXPECT_TRUE(is_edited());
}

TEST_F(Documents, NamesFollowAnEmitterThatIsRenamedCopiedOrRemoved) {
  open(
      "emitter = [{ name = 'a' }, { name = 'b', children = 1, parent = 'a' }]\n"
      "force = [{ type = 'drag', emitters = 'a' }]\ncollider = [{ type = 'plane', emitters = ['b', 'a'] }]");
  app::Scene& scene = document->draft();
  const auto dragged = [&scene] { return sim::emitters_of(scene.world.forces[0]).items; };
  app::rename_emitter(scene.world, 0, "b");
  EXPECT_EQ(std::get<sim::Children>(scene.world.emitters[1].emission).parent, "b-2");
  EXPECT_THAT(sim::body_of(scene.world.colliders[0]).emitters.items, ElementsAre("b", "b-2"));
  app::duplicate(scene, {Thing::emitter, 0});
  EXPECT_THAT(dragged(), ElementsAre("b-2", "b-3"));
  app::remove(scene, {Thing::emitter, 0});
  EXPECT_THAT(dragged(), ElementsAre("b-3"));
  app::remove(scene, {Thing::emitter, 0});
  EXPECT_THAT(dragged(), ElementsAre("b-3")) << "with no names it would act on every emitter";
}

TEST(Keys, PausedSetsAKeyAndPlayingMovesThemAll) {
  sim::Animated<float> setting({0, 2}, {0, 10}, sim::Interpolation::linear, true);
  app::set_now(setting, {1, false}, 6.0F);
  EXPECT_THAT(setting.values, ElementsAre(1, 11));
  app::set_now(setting, {4.5, true}, 0.0F);
  EXPECT_THAT(setting.times, ElementsAre(0, 0.5, 2));
  EXPECT_THAT(setting.values, ElementsAre(1, 0, 11));
  for (const double seconds : {0.5, 2.0, 0.0}) app::toggle_key(setting, seconds);
  EXPECT_EQ(setting, sim::Animated<float>(1));
}

}  // namespace
}  // namespace mote::test
