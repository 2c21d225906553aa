// Emitters that start and stop, move and change their rate.
#include <cmath>
#include <numbers>
#include <set>

#include "tests/support/backends.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using sim::Interpolation;
using sim::Particle;
using sim::Vec3;
using sim::World;

class Emitters : public OnBackend {
 protected:
  // Its particles stay where they are born.
  static World still_births(double rate, std::int64_t steps_per_second = 60) {
    World world = one_particle({}, {}, steps_per_second);
    world.emitters[0].emission = sim::Rate{rate};
    world.emitters[0].lifetime = {10, 10};
    return world;
  }

  std::vector<float> sorted_x(const World& world, double seconds) {
    std::vector<float> places;
    for (const Particle& particle : Player(backend(), world).to_seconds(seconds).alive())
      places.push_back(particle.position_age.x);
    std::ranges::sort(places);
    return places;
  }
};
MOTE_ON_BOTH_BACKENDS(Emitters);

TEST_P(Emitters, AFastOneLeavesEvenlySpacedBirthsAtTenStepsASecond) {
  World world = still_births(10000, 10);
  world.emitters[0].position = {{0, 1}, {{}, {100, 0, 0}}};
  const std::vector<float> places = sorted_x(world, 1);
  ASSERT_EQ(places.size(), 10001);
  for (std::size_t index = 1; index < places.size(); ++index)
    ASSERT_NEAR(places[index] - places[index - 1], 0.01, 5e-5);
}

TEST_P(Emitters, AJumpLeavesNoBirthsInBetweenAndGivesNoSpeed) {
  World world = still_births(10000, 10);
  world.emitters[0].inherit_velocity = 1;
  for (const sim::Animated<Vec3>& jump :
       {sim::Animated<Vec3>{{0, 0.55F}, {{}, {5, 0, 0}}, Interpolation::hold},
        sim::Animated<Vec3>{{0.55F, 0.55F}, {{}, {5, 0, 0}}}}) {
    world.emitters[0].position = jump;
    const std::vector<float> places = sorted_x(world, 1);
    EXPECT_EQ(std::set(places.begin(), places.end()), (std::set<float>{0, 5}));
    EXPECT_NEAR(std::ranges::count(places, 0), 5500, 1);
  }
}

TEST_P(Emitters, ALoopGoesRoundForEver) {
  World world = still_births(100);
  world.emitters[0].lifetime = {0.1F, 0.1F};
  world.emitters[0].position = {{0, 1, 2}, {{}, {8, 0, 0}, {}}, Interpolation::smooth, true};
  EXPECT_NEAR(sorted_x(world, 604800.25).back(), 8 * 0.15625, 1e-4);
}

TEST_P(Emitters, ParticlesInheritTheMotionAndTheTurning) {
  World world = still_births(100);
  sim::Emitter& emitter = world.emitters[0];
  emitter.shape = sim::RingShape{2};
  emitter.inherit_velocity = 0.5F;
  emitter.position = {{-1, 1}, {{0, -4, 0}, {0, 4, 0}}};
  emitter.rotation = {{-1, 1}, {{0, -90, 0}, {0, 90, 0}}};
  emitter.emission = sim::Burst{100};
  for (const Particle& particle : Player(backend(), world).to_step(0).alive()) {
    const auto [position, velocity] = particle.motion();
    const Vec3 expected = (Vec3{0, 4, 0} + cross({0, std::numbers::pi_v<float> / 2, 0}, position)) * 0.5F;
    ASSERT_LT(length(velocity - expected), 1e-5);
  }
}

TEST_P(Emitters, RotationIsAboutXThenYThenZ) {
  World world = one_particle({}, {0, 1, 0}, 60);
  world.emitters[0].rotation = {90, 90, 90};  // y goes to z, then to x, then to y
  EXPECT_LT(length(Player(backend(), world).to_step(0).only().velocity - Vec3{0, 1, 0}), 1e-6);
  world.emitters[0].rotation = {90, 90, 0};
  EXPECT_LT(length(Player(backend(), world).to_step(0).only().velocity - Vec3{1, 0, 0}), 1e-6);
}

TEST_P(Emitters, AnAnimatedRateGivesItsIntegral) {
  World world = still_births(0);
  const auto count = [&](sim::Animated<double> rate, double seconds) {
    world.emitters[0].emission = sim::Rate{std::move(rate)};
    return static_cast<double>(Player(backend(), world).to_seconds(seconds).count());
  };
  EXPECT_NEAR(count({{0, 2}, {0, 1000}}, 1), 250, 1);
  EXPECT_NEAR(count({{0, 2}, {0, 1000}}, 3), 2000, 1);
  EXPECT_NEAR(count({{0, 2}, {0, 1000}, Interpolation::smooth}, 1), 187.5, 1);
  EXPECT_EQ(count({{0, 1, 2}, {0, 1000, 0}, Interpolation::hold}, 5), 1000);
  EXPECT_NEAR(count({{0, 1, 2}, {0, 1000, 0}, Interpolation::linear, true}, 1000), 5000, 1);
}

TEST_P(Emitters, BirthsRunFromStartToJustBeforeStop) {
  World world = still_births(1000);
  world.emitters[0].start = 0.5;
  world.emitters[0].stop = 0.8;
  Player player(backend(), world);
  EXPECT_EQ(player.to_seconds(0.45).count(), 0);
  EXPECT_EQ(player.to_seconds(5).count(), 300);
  EXPECT_EQ(player.slots().size(), 300);
  EXPECT_EQ(player.to_seconds(10.8).count(), 0);
}

TEST_P(Emitters, BurstsRepeatWithNewParticles) {
  World world = still_births(0);
  world.emitters[0].emission = sim::Burst{700, 0.1};
  world.emitters[0].shape = sim::LineShape{};
  world.emitters[0].lifetime = {0.25F, 0.25F};
  world.emitters[0].stop = 1;
  Player player(backend(), world);
  for (const auto& [step, bursts] :
       {std::pair{0, 1}, {5, 1}, {6, 2}, {12, 3}, {15, 2}, {54, 3}, {60, 2}, {69, 0}})
    EXPECT_EQ(player.to_step(step).count(), 700 * bursts) << step;
  const std::vector<float> places = sorted_x(world, 0.2);
  EXPECT_GT(std::set(places.begin(), places.end()).size(), 2090);
}

TEST_P(Emitters, ChildrenAreBornWhereAndWhenTheirParentDies) {
  World world = one_particle({}, {3, 10, 0}, 10);
  world.forces = {sim::Gravity{{0, -10, 0}}};
  world.emitters[0].lifetime = {0.73F, 0.73F};
  world.emitters.push_back(children_of(world.emitters[0], 50, sim::Trigger::death));
  world.emitters[1].speed = {0, 0};
  world.emitters[1].inherit_velocity = 1;
  Player player(backend(), world);
  EXPECT_TRUE(player.play(0, 7).alive(1).empty());
  const Particles children = player.play(8, 10).alive(1);
  ASSERT_EQ(children.size(), 50);
  for (const Particle& child : children) {
    EXPECT_NEAR(child.age(), 0.27, 1e-6);
    EXPECT_LT(length(child.motion().position - Vec3{3, 5, 0}), 1e-5);
  }
}

TEST_P(Emitters, TenThousandImpactsGiveThirtyThousandChildrenOnTheSurface) {
  sim::SphereCollider ball;
  ball.position = {0, -50, 0};
  ball.radius = 50;
  sim::PlaneCollider deadly = wall();
  deadly.on_contact = sim::Response::kill;
  for (const sim::Collider& ground : std::initializer_list<sim::Collider>{wall(), deadly, ball}) {
    World world = one_particle({0, 2, 0}, {0, -5, 0}, 60);
    sim::Emitter& drops = world.emitters[0];
    drops.emission = sim::Rate{10000};
    drops.stop = 1;
    drops.spread = 30;
    drops.lifetime = {1, 1};
    world.colliders = {ground};
    world.emitters.push_back(children_of(drops, 3, sim::Trigger::collision));
    world.emitters[1].speed = {0, 0};
    const Particles children = Player(backend(), world).play(0, 100).alive(1);
    ASSERT_EQ(children.size(), 30000);
    for (const Particle& child : children) {
      const Vec3 at = child.motion().position;
      ASSERT_NEAR(
          std::holds_alternative<sim::SphereCollider>(ground) ? length(at - ball.position.value) - 50 : at.y,
          2e-4, 2.01e-4);
    }
  }
}

TEST_P(Emitters, ASplashLeavesAlongTheNormalAndAMissGivesNone) {
  World world = one_particle({}, {4, 0, 0}, 60);
  world.colliders = {wall({1, 0, 0}, {-1, 0, 1})};
  world.emitters.push_back(children_of(world.emitters[0], 1, sim::Trigger::collision));
  const Vec3 velocity = Player(backend(), world).to_step(30).alive(1).at(0).motion().velocity;
  EXPECT_LT(length(velocity - sim::normalized({-1, 0, 1})), 1e-6);
  world.emitters[0].lifetime = {0.2F, 0.2F};
  EXPECT_EQ(Player(backend(), world).to_step(30).count(), 0);
}

TEST_P(Emitters, GrandchildrenMultiplyAndAKillIsADeath) {
  World world = one_particle({0, 1, 0}, {0, -10, 0}, 60);
  sim::PlaneCollider deadly = wall();
  deadly.on_contact = sim::Response::kill;
  world.colliders = {deadly};
  world.emitters.push_back(children_of(world.emitters[0], 7, sim::Trigger::death));
  world.emitters[1].lifetime = {0.1F, 0.3F};
  world.emitters.push_back(children_of(world.emitters[1], 5, sim::Trigger::death));
  Player player(backend(), world);
  EXPECT_EQ(player.to_seconds(0.15).count(), 7);
  EXPECT_EQ(player.to_seconds(0.5).count(), 35);
}

}  // namespace
}  // namespace mote::test
