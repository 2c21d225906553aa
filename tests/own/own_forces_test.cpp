// This program is Mote with the forces of forces.h built in, as another project's would be.
#include <gmock/gmock.h>

#include "app/inspect/functor_layouts.h"
#include "app/scene/scene_source.h"
#include "app/scene/writer.h"
#include "sim/error.h"
#include "tests/own/forces.h"
#include "tests/support/spheres.h"
#include "tests/support/staged.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using sim::OwnForce;
using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

sim::World with(sim::World world, const sim::Force& force) {
  world.forces.push_back(force);
  return world;
}

app::Scene load(const std::string& text) {
  return app::SceneSource({.name = "s.toml", .settings = {}}, text).load();
}

using OwnMotion = OnBackend;
MOTE_ON_BOTH_BACKENDS(OwnMotion);

TEST_P(OwnMotion, ACopyOfABuiltInForceGivesItsBits) {
  const sim::Vec3 centre{0.2F, 0.5F, 0};
  sim::World among_solids = busy_world(500);
  among_solids.colliders.emplace_back(sim::SphereCollider{});
  for (const sim::World& world : {busy_world(500), among_solids, pile_world(100, 0.3F)}) {
    const auto slots = [&](const sim::World& played) {
      return Player(backend(), played).to_step(30).slots();
    };
    const Particles own = slots(with(world, OwnForce::of(theirs::Magnet{centre, 3, 0.4F})));
    EXPECT_TRUE(same_bits(own, slots(with(world, sim::Attractor{centre, 3, 0.4F}))));
    EXPECT_FALSE(same_bits(own, slots(world)));
  }
}

TEST_P(OwnMotion, SeekingGivesTheBitsOfPlaying) {
  const sim::World world = with(with(busy_world(500), OwnForce::of(Hoop{})), OwnForce::of(theirs::Ramp{}));
  EXPECT_TRUE(same_bits(Player(backend(), world).play(0, 100).slots(),
                        Player(backend(), world).to_step(100).slots()));
}

TEST_P(OwnMotion, AForceMayTakeTheTime) {
  const theirs::Ramp ramp{.reversed = true, .along = {0, 0, 5}, .notches = 3, .gears = 4};
  const sim::World world = with(one_particle({}, {}, 60), OwnForce::of(ramp));
  EXPECT_NEAR(Player(backend(), world).to_seconds(2).only().velocity.z, -6 * 2 * 2 / 2.0, 1e-3);
}

TEST_P(OwnMotion, AForceMayAddDrag) {
  const sim::World world = with(one_particle({}, {1, 0, 0}, 60), OwnForce::of(theirs::Syrup{}));
  EXPECT_NEAR(Player(backend(), world).to_seconds(1).only().velocity.x, std::exp(-2), 1e-5);
}

TEST_P(OwnMotion, ItsKeysAnimateAndChooseEmitters) {
  const sim::World world = load(R"([[emitter]]
name = "slowed"
burst = 1
speed = 1
spread = 0
lifetime = 9
[[emitter]]
burst = 1
speed = 1
spread = 0
lifetime = 9
[[force]]
type = "syrup"
thickness = { times = [0, 1], values = [0, 2] }
emitters = "slowed")")
                               .world;
  Player player(backend(), world);
  EXPECT_NEAR(player.to_seconds(1).only().velocity.y, std::exp(-1), 1e-4);
  EXPECT_EQ(player.alive(1).at(0).motion().velocity.y, 1);
}

TEST(OwnKeys, AreSavedAndRead) {
  const app::Scene scene = load(R"([[force]]
type = "ramp"
reversed = true
notches = 7
[[force]]
type = "hoop"
swirl = { times = [0, 1], values = [1, 2] })");
  EXPECT_EQ(scene.world.forces.at(0), sim::Force(OwnForce::of(theirs::Ramp{.reversed = true, .notches = 7})));
  EXPECT_EQ(load(app::write_scene(scene)), scene);
  EXPECT_THAT(app::scene_reference(),
              AllOf(HasSubstr(R"(type = "hoop")"), HasSubstr("Pull for each metre.")));
}

TEST(OwnKeys, AreChecked) {
  const auto refused = [](const char* keys, const char* message) {
    EXPECT_THAT([&] { load(std::string("[[force]]\n") + keys); },
                ThrowsMessage<BadInput>(HasSubstr(message)));
  };
  refused("type = 'hopo'", "hoop");
  refused("type = 'hoop'\nRadius = 1", "radius");
  refused("type = 'hoop'\nradius = 101", "from 0 to 100 m");
  refused("type = 'hoop'\nswirl = nan", "NaN");
  refused("type = 'ramp'\nalong = [0, 0, 0]", "a direction cannot be zero");
  refused("type = 'ramp'\nnotches = 4294967297", "out of range");
}

TEST(OwnKeys, AForceThatWasNotListedIsRefused) {
  EXPECT_THAT([] { OwnForce::of(sim::Attractor{}); }, ThrowsMessage<BadInput>(HasSubstr("mote_add_forces")));
}

TEST(Tutorial, ShowsTheExampleAsItIs) {
  const std::string page = read_file("docs/tutorial.md");
  const std::string project = read_file("examples/own-force/CMakeLists.txt");
  ASSERT_THAT(project, HasSubstr("mote_add_program"));
  EXPECT_THAT(page, HasSubstr(project.substr(0, project.find("\nenable_testing"))));
  EXPECT_THAT(page, HasSubstr("```cpp\n" + read_file("examples/own-force/hoop.h") + "```"));
}

using OwnFaults = Staged;
MOTE_ON_BOTH_BACKENDS(OwnFaults);

TEST_P(OwnFaults, ParticlesThatTurnNanLeaveTheOthersInThePicture) {
  for (const char* look : {"", "draw = 'points'", "blend = 'alpha'", "trail = 0.1", "contacts = true"}) {
    const app::Scene scene = load(fmt::format(R"([[emitter]]
burst = 200
shape = {{ type = "sphere", radius = 1 }}
speed = 0
size = 0.05
{}
[[force]]
type = "careless"
[[collider]]
type = "sphere"
radius = 0.2)",
                                              look));
    const double light = draw(scene.world, 0.1);
    EXPECT_TRUE(std::isfinite(light) && light > 0) << look << ": " << light;
  }
}

class OwnLayout : public Staged {
 protected:
  std::vector<app::EchoedField> fields_with(const sim::Force& force, sim::Draw how) {
    sim::World world = with(busy_world(100), force);
    world.emitters[0].draw = how;
    for (int frame = 0; frame < 4; ++frame) draw(world, 1 + frame / 60.0);
    return stage->launch_fields(0);
  }
};
MOTE_ON_BOTH_BACKENDS(OwnLayout);

TEST_P(OwnLayout, EachMemberIsEchoed) {
  for (const sim::Draw how : {sim::Draw::sprites, sim::Draw::points}) {
    const std::vector<app::EchoedField> fields = fields_with(OwnForce::of(theirs::Ramp{.notches = 5}), how);
    EXPECT_THAT(fields, testing::Contains(FieldsAre("ramp", "notches", "5", testing::_, false)));
  }
  EXPECT_EQ(stage->echo().frames_differing(), 0);
}

TEST_P(OwnLayout, OnlyTheShiftedForceDiffers) {
  std::vector<std::string> differing;
  for (const layout::Comparison& comparison : app::compare_functor_layouts(backend())) {
    if (!comparison.device) GTEST_SKIP() << "this build has no CUDA";
    if (!comparison.differences.empty()) differing.push_back(comparison.host.name);
  }
  EXPECT_THAT(differing, testing::ElementsAre("shifted"));
  if (!backend().is_cuda()) return;
  EXPECT_THAT(fields_with(OwnForce::of(theirs::Shifted{}), sim::Draw::sprites),
              testing::Contains(FieldsAre("shifted", "push", "1", "0.25", true)));
}

}  // namespace
}  // namespace mote::test

// In place of Mote's.
int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
