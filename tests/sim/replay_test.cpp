// State is a function of the world and the time, however it was reached.
#include <omp.h>

#include "tests/support/backends.h"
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
