// Scene files, --set, and the parameters behind them.
#include <gmock/gmock.h>

#include <set>

#include "app/scene/scene_source.h"
#include "app/scene/writer.h"
#include "sim/error.h"
#include "sim/points/splat.h"
#include "tests/support/workspace.h"

namespace mote::test {

// Stands for any member's initialiser. It is never called, and so is not defined.
struct Anything {
  template <class T>
  operator T() const;
};

namespace {

using app::Scene;
using testing::AllOf;
using testing::HasSubstr;

class SceneFile : public testing::Test {
 protected:
  Scene load(std::string_view text, std::vector<std::string> settings = {}, double scale = 1) {
    return app::SceneSource({workspace_.write("s.toml", text), std::move(settings), scale})
        .load({.bytes = 1U << 30U});
  }

  std::string error(std::string_view text, std::vector<std::string> settings = {}) {
    try {
      load(text, std::move(settings));
    } catch (const BadInput& refusal) {
      return refusal.what();
    }
    return "accepted";
  }

 private:
  Workspace workspace_;
};

constexpr const char* kJet = R"([[emitter]]
name = "jet"
shape = { type = "sphere", radius = 0.1 }
rate = 10000
lifetime = [2, 4]
color_over_life = { times = [0, 1], values = ["#ff0000", [0, 0, 1]] }

[[force]]
type = "drag"
coefficient = 0.25
)";

TEST_F(SceneFile, GivesWhatItSaysAndDefaultsForTheRest) {
  Scene expected;
  sim::Emitter& jet = expected.world.emitters.emplace_back();
  jet.name = "jet";
  jet.shape = sim::SphereShape{0.1F};
  jet.emission = sim::Rate{10000};
  jet.lifetime = {2, 4};
  jet.color_over_life = {{0, 1}, {{1, 0, 0}, {0, 0, 1}}};
  expected.world.forces = {sim::Drag{0.25F}};
  EXPECT_EQ(load(kJet), expected);
  EXPECT_EQ(load(""), Scene{});
}

TEST_F(SceneFile, ListsEveryErrorWithItsLineKeyAndRange) {
  EXPECT_THAT(error("[[emitter]]\nrate = -5\nspred = 3\nspeed = [9, 6]\ndirection = [0, 0, 0]\nsize = "
                    "nan\nopacity = \"1\"\n"
                    "[[force]]\ntype = \"gravty\"\n"),
              AllOf(HasSubstr("s.toml:2: emitter[0].rate: -5 is out of range; it must be from 0 to 1e+12"),
                    HasSubstr("s.toml:3: emitter[0].spred: unknown key; did you mean `spread`?"),
                    HasSubstr("s.toml:4: emitter[0].speed: low (9) is above high (6)"),
                    HasSubstr("s.toml:5: emitter[0].direction: a direction cannot be zero"),
                    HasSubstr("s.toml:6: emitter[0].size: NaN"),
                    HasSubstr("s.toml:7: emitter[0].opacity: expected a number from 0 to 1"),
                    HasSubstr("s.toml:9: force[0].type: \"gravty\" is unknown; did you mean `gravity`?")));
}

TEST_F(SceneFile, NamesTheCauseOfOtherMistakes) {
  EXPECT_THAT(error("seed = 1\nseed 2"), HasSubstr("s.toml:2:"));
  EXPECT_THAT(error("[emitter]"), HasSubstr("[[emitter]], with double brackets"));
  EXPECT_THAT(error("[[emitter]]\nrate = 1\nburst = 1"), HasSubstr("give only one"));
  EXPECT_THAT(error("[[emitter]]\nname = 'a'\n[[emitter]]\nname = 'a'"),
              HasSubstr("s.toml:4: emitter[1].name"));
  EXPECT_THAT(error("[[emitter]]\nsize_over_life = { times = [1, 0], values = [1, 2] }"),
              HasSubstr("rising order"));
  EXPECT_THAT(error("version = 99\nfuture = 1"),
              AllOf(HasSubstr("update Mote"), testing::Not(HasSubstr("future"))));
}

TEST_F(SceneFile, AnimationsAndListsReadBackExactly) {
  const Scene scene = load(R"([[emitter]]
name = "jet"
rate = { times = [0, 2], values = [0, 100], interpolation = "hold", loop = true }
palette = "#ff0000"
[[force]]
type = "attractor"
strength = { times = [-1, 1], values = [0, 8] }
emitters = "jet"
[camera]
distance = { times = [0, 4], values = [2, 10], interpolation = "smooth" })");
  EXPECT_EQ(std::get<sim::Rate>(scene.world.emitters[0].emission).amount.at(3), 0);
  EXPECT_EQ(std::get<sim::Applied<sim::Attractor>>(scene.world.forces[0]).at(0.5).strength, 6);
  EXPECT_EQ(scene.camera.at(1).distance, 3.25);
  EXPECT_EQ(load(app::write_scene(scene)), scene);
}

TEST_F(SceneFile, NamesWhatIsWrongWithAnimationsFamiliesAndTargets) {
  const std::string jet = "[[emitter]]\nname = 'jet'\n";
  for (const auto& [more, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"position = { times = [1, 0], values = [[0, 0, 0], [1, 1, 1]] }",
            "s.toml:3: emitter[0].position: times must be"},
           {"position = { times = [], values = [] }", "at least one key"},
           {"rate = { times = [0], values = [-1] }", "rate: -1 is out of range"},
           {"rate = { times = [0], values = [1], interpolation = 'held' }", "did you mean `hold`?"},
           {"spread = { times = [0], values = [1] }", "an animation, which this key does not take"},
           {"every = 2", "it goes with `burst`"},
           {"start = 2\nstop = 1", "it must be after `start`"},
           {"children = 2", "the name of their parent"},
           {"children = 2\nparent = 'jet'", "at most 4 generations"},
           {"[[emitter]]\nchildren = 2\nparent = 'jets'",
            R"(no emitter is named "jets"; the scene has ["jet")"},
           {"[[emitter]]\nchildren = 2\nparent = 'jet'\nstart = 1", "set this on the first ancestor"},
           {"[[emitter]]\nchildren = 1e9\nparent = 'jet'", "particles need"},
           {"[[force]]\ntype = 'drag'\nemitters = ['Jet']",
            "s.toml:5: force[0].emitters: no emitter is named"},
           {"[[collider]]\ntype = 'mesh'", "it needs the name of a file"},
           {"[[collider]]\ntype = 'box'\ncontainer = 1", "expected true or false"}})
    EXPECT_THAT(error(jet + more), HasSubstr(message));
  std::string crowd;
  for (std::size_t force = 0; force <= sim::kMaxForces; ++force) crowd += "[[force]]\ntype = 'drag'\n";
  EXPECT_THAT(error(crowd), HasSubstr("there are 65, and a scene may have at most 64"));
}

TEST_F(SceneFile, TooLargeForMemoryIsRefusedWithBothFigures) {
  EXPECT_THAT(error("[[emitter]]\ncount = 67108864"),
              AllOf(HasSubstr("s.toml:2:"), HasSubstr("need 2 GiB"), HasSubstr("1 GiB is available")));
}

TEST_F(SceneFile, SetFindsItemsByNameIndexOrType) {
  for (const char* setting :
       {"emitter.jet.count=7", "emitter[0].count=7", "emitter.0.count = 7", "emitter.count=7"}) {
    EXPECT_EQ(load(kJet, {setting}).world.emitters[0].emission, sim::Emission(sim::Count{7})) << setting;
  }
  const Scene scene = load(kJet, {"force.drag.coefficient=2", "camera.distance=3", "emitter.color=#00ff00"});
  EXPECT_EQ(scene.world.forces[0], sim::Force(sim::Drag{2}));
  EXPECT_EQ(scene.camera.distance, 3);
  EXPECT_EQ(scene.world.emitters[0].color, (sim::Color{0, 1, 0}));
}

TEST_F(SceneFile, SetIsValidatedAsAFileIs) {
  EXPECT_THAT(error(kJet, {"emitter.jet.spread=181"}),
              HasSubstr("--set: emitter[0].spread: 181 is out of range"));
  EXPECT_THAT(error(kJet, {"emitter.jets.rate=1"}), HasSubstr("did you mean `jet`?"));
  EXPECT_THAT(error(kJet, {"seed"}), HasSubstr("expected KEY=VALUE"));
}

TEST_F(SceneFile, ScaleGivesMoreAndDimmerParticles) {
  const sim::Emitter jet = load(kJet, {}, 4).world.emitters[0];
  EXPECT_EQ(jet.emission, sim::Emission(sim::Rate{40000}));
  EXPECT_EQ(jet.brightness, (sim::Range{0.25F, 0.25F}));
}

TEST_F(SceneFile, EveryTypeHasValidDefaultsAndReadsBackExactly) {
  Scene scene;
  const auto add_emitter = [&scene]() -> sim::Emitter& {
    sim::Emitter& emitter = scene.world.emitters.emplace_back();
    emitter.name = "\"火花\"\n%s \\" + std::to_string(scene.world.emitters.size());
    emitter.position = {1.0F / 3, -1e-20F, 123456.7F};
    emitter.color = {0.1234567F, 1, 0};
    return emitter;
  };
  // A file has no default, so the types that need one have tests of their own.
  const auto for_each_type = [](const auto& variant, const auto& add) {
    sim::for_each_alternative(variant, [&](const auto& type) {
      if constexpr (!requires { type.file; }) add(type);
    });
  };
  for_each_type(sim::Shape{}, [&](const auto& shape) { add_emitter().shape = shape; });
  for_each_type(sim::Emission{}, [&](const auto& emission) { add_emitter().emission = emission; });
  std::get<sim::Children>(scene.world.emitters.back().emission).parent = scene.world.emitters.front().name;
  for_each_type(sim::Force{}, [&](const auto& force) { scene.world.forces.emplace_back(force); });
  for_each_type(sim::Collider{}, [&](const auto& collider) { scene.world.colliders.emplace_back(collider); });
  EXPECT_EQ(load(app::write_scene(scene)), scene);
}

TEST_F(SceneFile, BuiltInScenesAreValidAndReadBackExactly) {
  ASSERT_THAT(app::built_in_scenes(), testing::Contains(app::kDefaultScene));
  for (const std::string& name : app::built_in_scenes()) {
    const Scene scene = app::SceneSource({.name = name, .settings = {}, .scale = 0.01}).load();
    EXPECT_EQ(load(app::write_scene(scene)), scene) << name;
  }
}

TEST(SceneReference, TheCommittedPageIsTheGeneratedOne) {
  EXPECT_EQ(read_file("docs/scene-reference.md"), app::scene_reference())
      << "run: ./run check --reference >docs/scene-reference.md";
}

template <class T, class... Taken>
constexpr std::size_t member_count() {
  if constexpr (requires { T{Taken{}..., Anything{}}; }) {
    return member_count<T, Taken..., Anything>();
  } else {
    return sizeof...(Taken);
  }
}

// A member that `describe` leaves out would be missing from files, the panel and the echo.
template <class T>
void expect_fully_described(const T& object) {
  std::set<std::string> keys;
  std::set<const void*> members;
  sim::for_each_param(object, [&](const auto& member, const sim::Param& param) {
    keys.insert(param.key);
    members.insert(static_cast<const void*>(&member));
  });
  EXPECT_EQ(keys.size(), member_count<T>()) << T::kName;
  EXPECT_EQ(members.size(), member_count<T>()) << T::kName;
}

TEST(Describe, NamesEveryMemberOnce) {
  const auto expect = [](const auto& object) { expect_fully_described(object); };
  sim::for_each_alternative(sim::Joined<sim::AnyForce, sim::Geometry, sim::Shape, sim::Emission>{}, expect);
  sim::for_each_alternative(
      std::variant<sim::Sweep, sim::Pull, sim::Glide, sim::PointPass, sim::Splat, sim::Lens, sim::Ring,
                   sim::Spawn, sim::Source, sim::Generation, sim::Dynamics, sim::Solid, sim::Plane, sim::Body,
                   sim::VectorField, sim::EmitterMotion, sim::EmitterLook, sim::World, Scene, render::Camera,
                   render::Film>{},
      expect);
}

}  // namespace
}  // namespace mote::test
