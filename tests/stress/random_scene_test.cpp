// What must hold of any valid scene. MOTE_RANDOM_SCENES=N tries N of them, for a longer or a shorter run.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "app/scene/entries.h"
#include "app/scene/patch.h"
#include "app/scene/scene_source.h"
#include "app/scene/writer.h"
#include "tests/stress/random_scenes.h"
#include "tests/support/player.h"
#include "tests/support/staged.h"

namespace mote::test {
namespace {

using app::Scene;

constexpr double kMostWork = 3e5;
constexpr std::int64_t kSteps = RandomScenes::kSteps;

// Stops at the first scene that fails, and shows it.
void for_random_scenes(const Workspace& folder, std::uint64_t usual_count, auto check) {
  const char* asked = std::getenv("MOTE_RANDOM_SCENES");
  RandomScenes scenes(folder, kMostWork);
  for (std::uint64_t seed = 0; seed < (asked == nullptr ? usual_count : std::stoull(asked)); ++seed) {
    const Scene scene = scenes.scene(seed, std::array{0.0, 0.1, 0.5}.at(seed % 3));
    EXPECT_NO_THROW(check(scene));
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ":\n" << app::patch_scene("", scene);
  }
}

bool is_finite(const sim::Particle& particle) {
  return std::ranges::all_of(std::bit_cast<std::array<float, 8>>(particle),
                             [](float number) { return std::isfinite(number); });
}

// Returns how many particles are alive at the end.
std::size_t expect_seeking_to_match_playing(sim::Backend& backend, const sim::World& world,
                                            std::int64_t first) {
  Player played(backend, world);
  Player sought(backend, world);
  std::size_t alive = 0;
  const auto compare = [&](const char* way) {
    for (std::size_t emitter = 0; emitter < world.emitters.size(); ++emitter) {
      const Particles slots = played.slots(emitter);
      EXPECT_TRUE(std::ranges::all_of(slots, is_finite)) << "emitter " << emitter << " from step " << first;
      EXPECT_TRUE(same_bits(slots, sought.slots(emitter)))
          << "emitter " << emitter << " from step " << first << ", " << way;
      alive += played.alive(emitter).size();
    }
  };
  played.play(first, first + kSteps / 2);
  sought.to_step(first + kSteps).to_step(first + kSteps / 2);
  compare("backwards");

  const double between =
      (static_cast<double>(first + kSteps) - 0.3) / static_cast<double>(world.steps_per_second);
  played.play(first + kSteps / 2 + 1, first + kSteps - 1).to_seconds(between);
  sought.to_step(first).to_seconds(between);
  compare("between two steps");
  return alive;
}

class RandomScene : public OnBackend {
 protected:
  Workspace folder;
};
MOTE_ON_BOTH_BACKENDS(RandomScene);

TEST_P(RandomScene, StaysFiniteAndSeeksExactly) {
  int scenes = 0;
  int with_particles = 0;
  for_random_scenes(folder, backend().is_cuda() ? 60 : 300, [&](const Scene& scene) {
    const sim::World& world = scene.world;
    std::size_t alive = expect_seeking_to_match_playing(backend(), world, 0);
    for (const double seconds : {3.0, sim::kMaxSeconds - kSteps}) {
      if (std::ranges::any_of(world.emitters, sim::has_contacts) ||
          work_to_reach(world, seconds) > 3 * kMostWork)
        break;
      alive +=
          expect_seeking_to_match_playing(backend(), world, std::llround(seconds) * world.steps_per_second);
    }
    ++scenes;
    with_particles += alive > 0 ? 1 : 0;
  });
  EXPECT_GT(with_particles, scenes / 2);
}

class RandomPicture : public Staged {
 protected:
  Workspace folder;
};
MOTE_ON_BOTH_BACKENDS(RandomPicture);

// One NaN would spread over the whole picture, through the bloom.
TEST_P(RandomPicture, HasOnlyFiniteLight) {
  size = {48, 32};
  int lit = 0;
  for_random_scenes(folder, backend().is_cuda() ? 30 : 60, [&](const Scene& scene) {
    const double seconds = kSteps / static_cast<double>(scene.world.steps_per_second);
    camera = scene.camera.at(seconds);
    film = scene.film;
    lit += draw(scene.world, seconds) > 0 ? 1 : 0;
    EXPECT_TRUE(
        std::ranges::all_of(read_light(stage->hdr()), [](float light) { return std::isfinite(light); }));
  });
  EXPECT_GT(lit, 0);
}

TEST(RandomSceneFile, SurvivesSavingAfreshAndOverAnother) {
  const Workspace folder;
  const auto load = [&](const std::string& text) {
    return app::SceneSource({.name = folder.path("s.toml"), .settings = {}}, text).load();
  };
  std::string saved;
  for_random_scenes(folder, 150, [&](const Scene& scene) {
    EXPECT_TRUE(load(app::write_scene(scene)) == scene);
    saved = app::patch_scene(saved, scene);
    EXPECT_TRUE(load(saved) == scene) << saved;
  });
}

// The tests above are worth only what the scenes reach.
TEST(RandomSceneFile, BetweenThemScenesHaveEveryTypeAndChangeEveryKey) {
  std::set<std::string> seen;
  std::set<std::string> changed{".version"};  // which has only one value
  const auto collect = [&](const auto& self, const app::Entry& entry, std::string path) -> void {
    if (const app::Entry* type = entry.find("type")) seen.insert(*changed.insert(path += type->text).first);
    for (const app::Entry& member : entry.members) {
      const std::string key = path + "." + member.key;
      seen.insert(key);
      if (!member.is_default) changed.insert(key);
      self(self, member, key);
    }
  };
  const Workspace folder;
  RandomScenes scenes(folder, kMostWork);
  for (std::uint64_t seed = 0; seed < 300; ++seed)
    collect(collect, app::entries_of(scenes.scene(seed, 0.1)), "");
  std::erase_if(seen, [&](const std::string& key) { return changed.contains(key); });
  EXPECT_THAT(seen, testing::IsEmpty());
  const auto expect_types = [&]<class Variant>(const Variant& variant, const std::string& path) {
    sim::for_each_alternative(variant, [&](const auto& type) {
      EXPECT_TRUE(changed.contains(path + '"' + sim::name_of(Variant(type)) + '"'))
          << sim::name_of(Variant(type));
    });
  };
  expect_types(sim::Force{}, ".force.");
  expect_types(sim::Collider{}, ".collider.");
  expect_types(sim::Shape{}, ".emitter..shape");
  EXPECT_THAT(changed, testing::IsSupersetOf({".emitter..children", ".emitter..contacts.friction"}));
}

}  // namespace
}  // namespace mote::test
