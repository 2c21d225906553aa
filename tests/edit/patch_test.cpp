// What saving does to the user's text.
#include "app/scene/patch.h"

#include <gmock/gmock.h>

#include <random>

#include "app/edit/keys.h"
#include "app/edit/things.h"
#include "app/scene/scene_source.h"
#include "app/scene/writer.h"
#include "layout/text.h"

namespace mote::test {
namespace {

using app::Scene;
using app::Thing;
using layout::replace_all;

Scene scene_in(const std::string& text) { return app::SceneSource({}, text).load(); }

std::string patched(const std::string& text, const std::function<void(Scene&)>& edit) {
  Scene scene = scene_in(text);
  edit(scene);
  return app::patch_scene(text, scene);
}

sim::Emitter& first(Scene& scene) { return scene.world.emitters.at(0); }

constexpr const char* kByHand = R"(# My scene
seed = 1_000

# The main jet
[[emitter]]
  speed   = [ 6.0,9 ]   # fast
  name = 'jét ✨'
  shape = {radius=0.10,type="sphere"}
  rate = 1e3 # plenty
  color_over_life = [
    "#FFE0A8", # hot
    "#ff6828",
  ]

# Mist
[[emitter]]
name = "mist"
# size = 3

[[force]]
type = "gravity"
)";

TEST(Patch, WithNoEditNoByteChanges) {
  EXPECT_EQ(patched(kByHand, [](Scene&) {}), kByHand);
}

TEST(Patch, OnlyTheEditedNumberChangesWhateverTheLineEndsAndTheMark) {
  const auto edit = [](Scene& scene) {
    first(scene).speed.high = 12.5F;
    first(scene).color_over_life.values[1] = {0, 0, 1};
    first(scene).spread = 20;
    std::get<sim::SphereShape>(first(scene).shape).surface = true;
    scene.film.bloom = 0.75F;
  };
  std::string expected = replace_all(kByHand, "6.0,9 ]", "6.0,12.5 ]");
  expected = replace_all(expected, "#ff6828", "#0000ff");
  expected = replace_all(expected, "  ]\n", "  ]\n  spread = 20\n");
  expected =
      replace_all(expected, R"("sphere"})", R"("sphere",surface = true})") + "\n[film]\nbloom = 0.75\n";
  EXPECT_EQ(patched(kByHand, edit), expected);
  const auto from_windows = [](const std::string& text) {
    return "\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n");
  };
  EXPECT_EQ(patched(from_windows(kByHand), edit), from_windows(expected));
}

TEST(Patch, ColumnsAreCountedInCharacters) {
  EXPECT_EQ(patched("\xEF\xBB\xBF"
                    "emitter = [{ name = \"✨é\", spread = 1 }]",
                    [](Scene& scene) { first(scene).spread = 2; }),
            "\xEF\xBB\xBF"
            "emitter = [{ name = \"✨é\", spread = 2 }]");
}

TEST(Patch, AKeyThatTakesOverFromAnotherTakesItsPlace) {
  const std::string text = patched(kByHand, [](Scene& scene) {
    first(scene).emission = sim::Count{1000};
    first(scene).shape = sim::BoxShape{{1, 2, 3}};
  });
  EXPECT_EQ(text, replace_all(replace_all(kByHand, "rate = 1e3", "count = 1000"),
                              R"({radius=0.10,type="sphere"})", R"({size=[1, 2, 3],type="box"})"));
}

TEST(Patch, ARemovedThingTakesItsOwnCommentsAndNoOthers) {
  EXPECT_EQ(patched(kByHand, [](Scene& scene) { app::remove(scene, {Thing::emitter, 0}); }),
            "# My scene\nseed = 1_000\n\n# Mist\n[[emitter]]\nname = \"mist\"\n# size = 3\n\n[[force]]\ntype "
            "= \"gravity\"\n");
  EXPECT_EQ(
      patched("# About the file\n[[force]]\ntype = 'drag'", [](Scene& scene) { scene.world.forces.clear(); }),
      "# About the file\n");
}

TEST(Patch, ANewThingFollowsItsNeighbourAndLeavesOutDefaults) {
  const std::string text = patched(kByHand, [](Scene& scene) {
    app::duplicate(scene, {Thing::emitter, 1});
    scene.world.colliders.emplace_back(sim::PlaneCollider{});
  });
  EXPECT_EQ(text, replace_all(kByHand, "# size = 3\n", "# size = 3\n\n[[emitter]]\nname = \"mist-2\"\n") +
                      "\n[[collider]]\ntype = \"plane\"\n");
}

TEST(Patch, AnUnnamedEmitterKeepsItsNameWhenTheOneBeforeItGoes) {
  EXPECT_EQ(patched("[[emitter]]\nspread = 1\n[[emitter]]\nspread = 2 # two",
                    [](Scene& scene) { app::remove(scene, {Thing::emitter, 0}); }),
            "[[emitter]]\nspread = 2 # two\nname = \"emitter-2\"");
}

constexpr const char* kEveryStyle = R"(force = [
  { type = "drag" }, # thick air
  {type = "attractor", position.times = [0, 1], position.values = [[0, 0, 0], [1, 1, 1]]}
]
collider = []
film.bloom = 0.1
[[emitter]]
shape.type = "disc"
shape . "radius" = 2
[emitter.position]
times = [0, 2]
values = [[0, 0, 0], [1, 0, 0]] # far
[camera.yaw]
times = [0, 5]
values = [0, 90]
[[emitter]]
[emitter.shape]
type = "ring"
)";

TEST(Patch, DottedKeysAndSubTablesStayAsTheyAre) {
  const std::string text = patched(kEveryStyle, [](Scene& scene) {
    first(scene).position.values[1].x = 4;
    std::get<sim::DiscShape>(first(scene).shape).normal = {1, 0, 0};
    scene.camera.pitch = 5;
  });
  EXPECT_EQ(text, replace_all(replace_all(kEveryStyle, "[1, 0, 0]] #", "[4, 0, 0]] #"), "= 2\n",
                              "= 2\nshape . normal = [1, 0, 0]\n") +
                      "\n[camera]\npitch = 5\n");
}

void edit_at_random(Scene& scene, std::mt19937& random) {
  const std::vector<Thing> things = app::things_in(scene);
  const Thing thing = things.at(random() % things.size());
  const auto number = static_cast<float>(random() % 4);
  const auto with_position = [&](auto change) {
    app::visit_listed(scene, thing, [&](auto& object) {
      app::with_setting<sim::Animated<sim::Vec3>>(object, "position", change);
    });
  };
  sim::Emitter unused;
  sim::Emitter& emitter = thing.kind == Thing::emitter ? scene.world.emitters[thing.index] : unused;
  const std::vector<std::function<void()>> edits{
      [&] { app::remove(scene, thing); },
      [&] { app::duplicate(scene, thing); },
      [&] { app::add_emitter(scene); },
      [&] { scene.world.forces.emplace_back(sim::Vortex{}); },
      [&] { scene.world.colliders.emplace_back(sim::BoxCollider{}); },
      [&] { with_position([&](auto& position) { app::toggle_key(position, number); }); },
      [&] { with_position([&](auto& position) { position = sim::Vec3{number, 0, 0}; }); },
      [&] { emitter.shape = number > 1 ? sim::Shape(sim::ConeShape{number}) : sim::Shape(); },
      [&] { emitter.emission = sim::Burst{10, number}; },
      [&] { app::insert_key(emitter.color_over_life, number / 4, sim::Color{0.1F, 0, 1}); },
      [&] { scene.camera = render::Camera{.pitch = number}; },
      [&] { scene.film.exposure = number; },
      [&] { scene.world.steps_per_second = 30; }};
  edits.at(random() % edits.size())();
}

TEST(Patch, AnyEditsToAnyStyleReadBackExactly) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (const char* start : {kByHand, kEveryStyle, "", "# only a comment",
                            "emitter = [{}, {shape = {type = 'box'}}]\ncamera = {}"}) {
    for (int trial = 0; trial < 40; ++trial) {
      Scene scene = scene_in(start);
      for (int edit = 0; edit <= trial % 8; ++edit) edit_at_random(scene, random);
      std::string text;
      ASSERT_NO_THROW(text = app::patch_scene(start, scene)) << start << "\nto\n" << app::write_scene(scene);
      ASSERT_EQ(app::write_scene(scene_in(text)), app::write_scene(scene)) << text;
    }
  }
}

}  // namespace
}  // namespace mote::test
