// State is a function of the world and the time, however it was reached.
#include <omp.h>

#include "tests/support/backends.h"
#include "tests/support/meshes.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

constexpr std::int64_t kDay7 = std::int64_t{7} * 24 * 3600 * 60;  // in steps

class Replay : public OnBackend {};
MOTE_ON_BOTH_BACKENDS(Replay);

TEST_P(Replay, SeekingGivesTheBitsOfPlaying) {
  Player played(backend(), busy_world());
  Player jumped(backend(), busy_world());
  std::int64_t last = -1;
  for (const std::int64_t step : {1, 2, 4, 59, 149, 150, 151, 400, 403}) {
    const Particles expected = played.play(std::exchange(last, step) + 1, step).slots();
    ASSERT_GT(played.count(), 0);
    EXPECT_TRUE(same_bits(Player(backend(), busy_world()).to_step(step).slots(), expected)) << step;
    EXPECT_TRUE(same_bits(jumped.to_step(step).slots(), expected)) << step;
  }
}

TEST_P(Replay, GoingBackPausingOrStoppingBetweenStepsLeavesNoTrace) {
  Player wanderer(backend(), busy_world());
  wanderer.to_step(300).to_step(100).to_step(100).to_seconds(1.71).to_seconds(1.712).to_step(120).to_step(
      120);
  EXPECT_TRUE(same_bits(wanderer.slots(), Player(backend(), busy_world()).play(0, 120).slots()));
}

// Every tier and every kind of animation, with children and grandchildren.
sim::World world_of_everything() {
  sim::World world = busy_world(300);
  sim::Emitter jet = world.emitters[0];
  jet.emission = sim::Rate{{{0, 1, 2}, {100, 300, 100}, sim::Interpolation::smooth, true}};
  jet.position = {{0, 1.7F}, {{0, 1, 0}, {-1, 2, 0}}, sim::Interpolation::linear, true};
  jet.palette = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  sim::Emitter puffs = world.emitters[0];
  puffs.name = "puffs";
  puffs.shape = sim::MeshShape{box_mesh({1, 1, 1})};
  puffs.emission = sim::Burst{70, 0.37};
  const sim::Emitter splash = children_of(jet, 3, sim::Trigger::collision);
  world.emitters = {jet, puffs, splash, children_of(splash, 2, sim::Trigger::death),
                    children_of(puffs, 2, sim::Trigger::collision)};
  world.emitters[2].lifetime = world.emitters[3].lifetime = {0.1F, 0.4F};

  sim::Applied<sim::Wind> gusts;
  gusts.animations["grip"] = sim::Animated<float>{{0, 0.77F}, {0, 2}, sim::Interpolation::linear, true};
  world.forces.insert(world.forces.end(), {gusts, sim::CurlNoise{}, sim::Vortex{}});
  sim::BoxCollider paddle;
  paddle.rotation = {{0, 2}, {{}, {0, 0, 360}}, sim::Interpolation::linear, true};
  paddle.emitters = {{jet.name, splash.name}};
  sim::MeshCollider trap;
  trap.file = box_mesh({1, 0.3F, 1});
  trap.position = {-1, 0.5F, 1};
  trap.resolution = 16;
  trap.on_contact = sim::Response::kill;
  trap.emitters = paddle.emitters;
  world.colliders.insert(world.colliders.end(), {paddle, trap});
  return world;
}

TEST_P(Replay, EveryFeatureSeeksExactlyAlsoBetweenSteps) {
  const sim::World world = world_of_everything();
  for (const double start : {0.0, 604800.0}) {
    Player played(backend(), world);
    int frame = 0;
    for (const int stop : {30, 31, 100, 101}) {
      for (; frame <= stop; ++frame) played.to_seconds(start + frame / 25.0);
      Player sought(backend(), world, {256, 0});
      sought.to_seconds(start + stop / 25.0);
      for (std::size_t emitter = 0; emitter < world.emitters.size(); ++emitter) {
        ASSERT_FALSE(sought.alive(emitter).empty()) << emitter;
        EXPECT_TRUE(same_bits(played.slots(emitter), sought.slots(emitter)))
            << emitter << " at frame " << stop;
      }
    }
    EXPECT_EQ(played.tints(), Player(backend(), world).to_seconds(start + 101 / 25.0).tints());
  }
}

TEST_P(Replay, PausingStopsEverything) {
  Player player(backend(), world_of_everything());
  for (const double seconds : {2.0, 2.01, 2.02}) {
    const Particles before = player.to_seconds(seconds).slots(2);
    EXPECT_TRUE(same_bits(player.to_seconds(seconds).to_seconds(seconds).slots(2), before));
  }
}

// Each child's slot flies its own copy of the parent, in another kernel, so this is no small thing.
TEST_P(Replay, AChildsCopyOfItsParentHasTheParentsBits) {
  for (sim::World world : {busy_world(300), world_of_everything()}) {
    world.emitters.push_back(children_of(world.emitters[0], 1, sim::Trigger::death));
    Player player(backend(), world);
    const Particles parents = player.play(0, 50).slots();
    const Particles copies = player.slots(world.emitters.size() - 1);
    int compared = 0;
    for (std::size_t slot = 0; slot < parents.size(); ++slot) {
      if (!parents[slot].alive()) continue;
      ASSERT_EQ(copies[slot].motion().position, parents[slot].motion().position);
      ++compared;
    }
    EXPECT_GT(compared, 100);
  }
}

TEST_P(Replay, PagesChangeNothing) {
  EXPECT_TRUE(same_bits(Player(backend(), busy_world(), {1024, 0}).play(0, 200).slots(),
                        Player(backend(), busy_world()).to_step(200).slots()));
}

TEST_P(Replay, DaySevenIsAsSmoothAsSecondSeven) {
  sim::World world = one_particle({}, {100, 0, 0}, 60);
  world.emitters[0].emission = sim::Rate{9973};
  world.emitters[0].lifetime = {1, 1};
  Player player(backend(), world);
  Particles particles = player.play(kDay7 - 70, kDay7).slots();
  EXPECT_TRUE(same_bits(Player(backend(), world).to_step(kDay7).slots(), particles));
  std::ranges::sort(particles, {}, &sim::Particle::age);
  ASSERT_EQ(player.count(), 9973);
  for (std::size_t index = 1; index < particles.size(); ++index) {
    ASSERT_NEAR(particles[index].position_age.x - particles[index - 1].position_age.x, 100.0 / 9973, 3e-4);
  }
}

TEST(ReplayOnCpu, TheThreadCountChangesNoBit) {
  const auto backend = sim::make_cpu_backend();
  const sim::World world = busy_world(100000);
  const int usual = omp_get_max_threads();
  omp_set_num_threads(1);
  const Particles expected = Player(*backend, world).to_step(70).slots();
  for (const int threads : {2, 7}) {
    omp_set_num_threads(threads);
    EXPECT_TRUE(same_bits(Player(*backend, world).to_step(60).play(61, 70).slots(), expected)) << threads;
  }
  omp_set_num_threads(usual);
}

class AcrossBackends : public OnBackend {};
MOTE_ON_GPU(AcrossBackends);

TEST_P(AcrossBackends, NearlyAllParticlesAgreeWithEveryFeature) {
  const sim::World world = world_of_everything();
  const auto host = sim::make_cpu_backend();
  Player gpu(backend(), world);
  Player cpu(*host, world);
  for (std::size_t emitter = 0; emitter < world.emitters.size(); ++emitter) {
    const Particles found = gpu.to_step(100).slots(emitter);
    const Particles expected = cpu.to_step(100).slots(emitter);
    std::size_t strays = 0;  // a last bit can decide whether a particle meets an edge
    for (std::size_t slot = 0; slot < found.size(); ++slot)
      strays += length(found[slot].motion().position - expected[slot].motion().position) < 1e-2 ? 0 : 1;
    EXPECT_LE(strays, cpu.alive(emitter).size() / 30) << emitter;
  }
}

TEST_P(AcrossBackends, BirthsAreIdenticalAndMotionAgrees) {
  const Particles gpu = Player(backend(), busy_world()).to_step(500).slots();
  const Particles cpu = Player(*sim::make_cpu_backend(), busy_world()).to_step(500).slots();
  ASSERT_EQ(gpu.size(), 7500);
  for (std::size_t slot = 0; slot < gpu.size(); ++slot) {
    ASSERT_EQ(gpu[slot].age(), cpu[slot].age());
    ASSERT_EQ(gpu[slot].lifetime(), cpu[slot].lifetime());
    ASSERT_LT(length(gpu[slot].motion().position - cpu[slot].motion().position), 1e-3);
  }
}

}  // namespace
}  // namespace mote::test
