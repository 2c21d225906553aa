// Forces that vary with place and time.
#include <cmath>
#include <numbers>

#include "tests/support/backends.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using sim::Particle;
using sim::Vec3;
using sim::World;

class Forces : public OnBackend {
 protected:
  sim::Motion after(double seconds, Vec3 position, Vec3 velocity, const sim::Force& force,
                    std::int64_t steps_per_second = 60) {
    World world = one_particle(position, velocity, steps_per_second);
    world.forces = {force};
    return Player(backend(), world).to_seconds(seconds).only();
  }

  // What a particle at rest gains in one short step.
  Vec3 acceleration(Vec3 position, const sim::Force& force) {
    return after(1e-4, position, {}, force, 10000).velocity * 1e4F;
  }
};
MOTE_ON_BOTH_BACKENDS(Forces);

Vec3 noise_at(const sim::CurlNoise& noise, Vec3 position, double seconds = 0) {
  Vec3 sum;
  noise.for_each_term(seconds, [&](auto term) { sum = sum + term(sim::Motion{position, {}}); });
  return sum;
}

Vec3 scattered(std::uint64_t index) { return sim::BoxShape{{20, 20, 20}}({1, index}).offset; }

TEST_P(Forces, WindCarriesParticlesUpToItsOwnVelocity) {
  EXPECT_NEAR(after(2, {}, {}, sim::Wind{{3, 0, 0}, 0.5F}).velocity.x, 3 * (1 - std::exp(-1)), 1e-5);
}

TEST_P(Forces, AnOrbitRoundAnAttractorClosesAndIsSecondOrder) {
  const auto error_with = [&](std::int64_t steps) {
    constexpr float kTurn = 2 * std::numbers::pi_v<float>;
    return length(
        after(1, {2, 0, 0}, {0, kTurn, 0}, sim::Attractor{{1, 0, 0}, kTurn * kTurn, 1e-3F}, steps).position -
        Vec3{2, 0, 0});
  };
  EXPECT_LT(error_with(200), 3e-3);
  EXPECT_NEAR(error_with(100) / error_with(200), 4, 0.2);
}

TEST_P(Forces, EmittingAtTheCentreOfAnyFieldStaysFiniteAndLosesNothing) {
  for (const sim::Force& force : std::initializer_list<sim::Force>{
           sim::Attractor{{}, 1e6, 1e-3F}, sim::Vortex{{}, {0, 1, 0}, 1e-3F, 1e6, 1e6, 1e6},
           sim::CurlNoise{1e6, 1e-3F, 6, 2, 1000}, sim::Flow<sim::Halvorsen>{{}, 1e-3F, 100, 1e4},
           sim::Flow<sim::Aizawa>{{}, 1e5, 100, 1e4}}) {
    World world = one_particle({}, {}, 60);
    world.emitters[0].emission = sim::Burst{300};
    world.emitters[0].spread = 180;
    world.forces = {force};
    for (const float fastest : {0.0F, 1.0F}) {
      world.emitters[0].speed.high = fastest;
      const Particles particles = Player(backend(), world).to_seconds(10).alive();
      ASSERT_EQ(particles.size(), 300);
      for (const Particle& particle : particles)
        ASSERT_TRUE(std::isfinite(taxicab_length(particle.motion().position + particle.motion().velocity)))
            << sim::name_of(force);
    }
  }
}

TEST_P(Forces, AVortexSwirlsDrawsInAndLifts) {
  const sim::Vortex vortex{{0, 5, 0}, {0, 2, 0}, 2, 3, 4, 10};
  EXPECT_LT(length(acceleration({2, 0, 0}, vortex) - Vec3{-4, 5, -3}), 1e-3);
}

TEST(CurlNoise, HasNoDivergenceAndTheStrengthThatItStates) {
  constexpr float kNudge = 1.0F / 256;
  constexpr int kPlaces = 4000;
  const sim::CurlNoise noise{.strength = 1, .size = 4, .octaves = 3};
  double divergence = 0;
  double shear = 0;
  Vec3 power;
  for (std::uint64_t index = 0; index < kPlaces; ++index) {
    const Vec3 at = scattered(index);
    const auto change = [&](Vec3 axis) {
      return noise_at(noise, at + axis * kNudge) - noise_at(noise, at - axis * kNudge);
    };
    divergence += std::abs(change({1, 0, 0}).x + change({0, 1, 0}).y + change({0, 0, 1}).z);
    shear += std::abs(change({1, 0, 0}).x);
    const Vec3 largest = noise_at({.strength = 1, .size = 1, .octaves = 1}, at);
    power = mad(times(largest, largest), 1.0F / kPlaces, power);
  }
  EXPECT_LT(divergence, 0.005 * shear);
  for (const float share : {power.x, power.y, power.z}) EXPECT_NEAR(share, 1.0 / 3, 0.03);
}

TEST(CurlNoise, EvolvesSmoothlyEvenOnDaySeven) {
  const sim::CurlNoise noise{.evolution = 0.1F};
  for (const double seconds : {1.0, 319.99, 604800.0}) {
    const auto change = [&](double later) {
      return length(noise_at(noise, {1, 2, 3}, seconds + later) - noise_at(noise, {1, 2, 3}, seconds));
    };
    EXPECT_NEAR(change(0.04) / change(0.02), 2, 0.2);
    EXPECT_GT(change(5), 0.5);
  }
  EXPECT_EQ(noise_at({.evolution = 0}, {1, 2, 3}, 5), noise_at({.evolution = 0}, {1, 2, 3}));
}

TEST_P(Forces, TheBackEndAppliesThatNoise) {
  const sim::CurlNoise noise{.strength = 3, .octaves = 6, .evolution = 0};
  for (std::uint64_t index = 0; index < 5; ++index)
    EXPECT_LT(length(acceleration(scattered(index), noise) - noise_at(noise, scattered(index))), 0.01);
}

TEST_P(Forces, AVectorFieldIsBlendedPlacedAndEndsUnlessTiled) {
  sim::Grid<Vec3> grid{{{0, 0, 0}, {2, 1, 1}, 3, 2, 2}, {}};
  for (int point = 0; point < 12; ++point)
    grid.values.push_back(
        {static_cast<float>(point % 3), static_cast<float>(point / 3 % 2), point < 6 ? 0.0F : 1.0F});
  sim::VectorField field{{"f.fga", std::make_shared<const sim::Grid<Vec3>>(grid)}, {10, 0, 0}, 2, 4};
  EXPECT_LT(length(acceleration({13, 0.5F, 1}, field) - Vec3{6, 1, 2}), 1e-4);
  EXPECT_EQ(acceleration({17, 0.5F, 1}, field), Vec3{});
  field.tile = true;
  EXPECT_LT(length(acceleration({17, 0.5F, -1}, field) - Vec3{6, 1, 2}), 1e-4);
}

TEST_P(Forces, EachFlowKeepsParticlesMovingAllOverItsAttractor) {
  for (const sim::Force& flow :
       std::initializer_list<sim::Force>{sim::Flow<sim::Lorenz>{}, sim::Flow<sim::Aizawa>{},
                                         sim::Flow<sim::Thomas>{}, sim::Flow<sim::Halvorsen>{}}) {
    World world = one_particle({}, {}, 60);
    world.emitters[0].emission = sim::Burst{200};
    world.emitters[0].shape = sim::SphereShape{0.5F};
    world.forces = {flow};
    float farthest = 0;
    float speed = 0;
    for (const Particle& particle : Player(backend(), world).to_seconds(40).alive()) {
      farthest = std::max(farthest, length(particle.motion().position));
      speed += length(particle.motion().velocity) / 200;
    }
    EXPECT_NEAR(farthest, 2.2, 1) << sim::name_of(flow);
    EXPECT_GT(speed, 0.5) << sim::name_of(flow);
  }
}

TEST_P(Forces, AnySettingCanBeAnimated) {
  sim::Applied<sim::Gravity> gravity;
  gravity.animations["acceleration"] = sim::Animated<Vec3>{{0, 30}, {{}, {0, -30, 0}}};
  EXPECT_NEAR(after(30, {}, {}, gravity).velocity.y, -450, 0.01);
}

TEST_P(Forces, ActOnlyOnTheEmittersThatTheyName) {
  World world = one_particle({}, {}, 60);
  world.emitters.push_back(world.emitters[0]);
  world.emitters[1].name = "heavy";
  sim::Applied<sim::Gravity> gravity;
  gravity.emitters = {{"heavy"}};
  sim::PlaneCollider shelf = wall({0, 1, 0});
  shelf.emitters = {{world.emitters[0].name}};
  world.forces = {gravity};
  world.colliders = {shelf};
  Player player(backend(), world);
  EXPECT_EQ(player.to_seconds(1).alive(0).at(0).position_age.y, 1);
  EXPECT_NEAR(player.alive(1).at(0).position_age.y, -4.905, 1e-4);
}

}  // namespace
}  // namespace mote::test
