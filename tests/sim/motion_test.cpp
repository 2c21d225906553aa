// Flight and bounces, against closed forms.
#include <cmath>

#include "tests/support/backends.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using sim::Motion;
using sim::World;

constexpr double kGravity = 9.81;
constexpr std::array kStepRates{10, 11, 24, 37, 60, 144, 240};

class Flight : public OnBackend {};
MOTE_ON_BOTH_BACKENDS(Flight);

TEST_P(Flight, FollowsItsParabolaAtAnyStepRate) {
  for (const int rate : kStepRates) {
    World world = one_particle({1, 2, 3}, {3, 12, -4}, rate);
    world.forces = {sim::Gravity{}};
    Player player(backend(), world);
    for (int step = 0; step <= 4 * rate; ++step) {
      const double t = static_cast<double>(step) / rate;
      const sim::Vec3 exact{static_cast<float>(1 + 3 * t),
                            static_cast<float>(2 + 12 * t - kGravity * t * t / 2),
                            static_cast<float>(3 - 4 * t)};
      ASSERT_LT(length(player.to_step(step).only().position - exact), 1e-4 * length(exact))
          << rate << " a second, step " << step;
    }
  }
}

TEST_P(Flight, DragLeavesTheExponentialOfTheSpeed) {
  for (const int rate : kStepRates) {
    for (const float drag : {0.001F, 0.1F, 2.0F, 20.0F}) {
      World world = one_particle({}, {10, 0, 0}, rate);
      world.forces = {sim::Drag{drag}};
      const Motion motion = Player(backend(), world).play(0, rate).only();
      EXPECT_NEAR(motion.velocity.x / (10 * std::exp(-drag)), 1, 1e-4) << rate << " a second, drag " << drag;
      EXPECT_NEAR(motion.position.x / (-10 * std::expm1(-drag) / drag), 1, 1e-4);
    }
  }
}

TEST_P(Flight, ATimeBetweenStepsIsOnTheParabolaToo) {
  World world = one_particle({}, {0, 5, 0}, 10);
  world.forces = {sim::Gravity{}};
  Player player(backend(), world);
  for (const double t : {0.033, 0.25, 0.26, 0.7, 0.777}) {
    EXPECT_NEAR(player.to_seconds(t).only().position.y, 5 * t - kGravity * t * t / 2, 1e-5);
  }
}

TEST_P(Flight, ADroppedParticleReboundsToAQuarterAndComesToRest) {
  for (const int rate : kStepRates) {
    World world = one_particle({0, 1, 0}, {}, rate);
    world.forces = {sim::Gravity{}};
    world.colliders = {wall()};
    Player player(backend(), world);
    const double apex_seconds = 1.5 * std::sqrt(2 / kGravity);
    EXPECT_NEAR(player.to_seconds(apex_seconds).only().position.y, 0.25, 0.005) << rate << " a second";
    for (int step = 0; step <= 3 * rate; ++step) ASSERT_GE(player.to_step(step).only().position.y, 0);
    EXPECT_LT(player.only().position.y, 1e-6);
    EXPECT_EQ(length(player.only().velocity), 0) << rate << " a second";
  }
}

TEST_P(Flight, FrictionStopsASlideWhereCoulombSays) {
  for (const int rate : kStepRates) {
    World world = one_particle({}, {4, 0, 0}, rate);
    world.forces = {sim::Gravity{}};
    world.colliders = {wall({}, {0, 1, 0}, 0, 0.5F)};
    const Motion motion = Player(backend(), world).play(0, 2 * rate).only();
    EXPECT_NEAR(motion.position.x, 16 / (2 * 0.5 * kGravity), 2e-3) << rate << " a second";
    EXPECT_EQ(length(motion.velocity), 0);
  }
}

TEST_P(Flight, NothingGetsBehindThePlanesOfAFunnel) {
  World world = busy_world();
  world.emitters[0].shape = sim::BoxShape{{4, 4, 4}};  // partly inside the walls
  world.colliders = {wall({}, {1, 0.4F, 0}), wall({}, {-1, 0.4F, 0.2F}, 1), wall({}, {0, 0.5F, -1}, 0, 0.3F)};
  Player player(backend(), world);
  for (int step = 0; step <= 200; step += 5) {
    for (const sim::Particle& particle : player.to_step(step).alive()) {
      for (const sim::Collider& wall : world.colliders) {
        ASSERT_GE(dot(normalized(std::get<sim::PlaneCollider>(wall).normal), particle.motion().position), 0);
      }
    }
  }
  EXPECT_GT(player.count(), 4000);
}

}  // namespace
}  // namespace mote::test
