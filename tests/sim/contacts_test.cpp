// How spheres that touch behave.
#include <utility>

#include "tests/support/backends.h"
#include "tests/support/spheres.h"

namespace mote::test {
namespace {

using sim::Vec3;

class Contacts : public OnBackend {};
MOTE_ON_BOTH_BACKENDS(Contacts);

// For each kilogram.
double mean_energy(const Particles& particles) {
  double sum = 0;
  for (const sim::Particle& particle : particles) {
    const auto [position, velocity] = particle.motion();
    sum += 9.81 * position.y + dot(velocity, velocity) / 2;
  }
  return sum / static_cast<double>(particles.size());
}

TEST_P(Contacts, AHeadOnPairKeepsItsMomentumAndReboundsByTheRestitution) {
  for (const float restitution : {0.0F, 0.2F, 0.5F, 0.9F, 1.0F}) {
    for (const float speed : {0.3F, 2.0F, 7.0F, 40.0F}) {
      for (const float ratio : {1.0F, 2.0F}) {
        sim::World world;
        world.emitters = {
            thrown(spheres("a", 1, {}, {}, {restitution}), {speed, 0, 0}),
            thrown(spheres("b", 1, {0.1F + speed / 20, 0, 0}, {}, {restitution}), {-speed / 2, 0, 0})};
        world.emitters[1].size = {ratio * kDiameter, ratio * kDiameter};
        Player player(backend(), world);
        const float a = player.to_seconds(0.5).alive(0).at(0).motion().velocity.x / speed;
        const float b = player.alive(1).at(0).motion().velocity.x / speed;
        SCOPED_TRACE(testing::Message() << restitution << " at " << speed << " m/s, sizes 1 and " << ratio);
        const float mass = ratio * ratio * ratio;
        EXPECT_NEAR(a + mass * b, 1 - mass / 2, 1e-3);
        EXPECT_NEAR((b - a) / 1.5F, restitution, 0.05);
      }
    }
  }
}

TEST_P(Contacts, APileComesToRestWithSmallOverlapsAndGainsNoEnergy) {
  Player player(backend(), pile_world(600, 0.3F));
  double energy = mean_energy(player.to_seconds(3).alive());
  for (const double seconds : {3.5, 4.0, 4.5, 5.0}) {
    const double before = std::exchange(energy, mean_energy(player.to_seconds(seconds).alive()));
    EXPECT_LT(energy, before * 1.0001) << seconds;
  }
  const Particles pile = player.alive();
  EXPECT_EQ(pile.size(), 600U);
  EXPECT_LT(top_speed(pile), 0.005F);
  EXPECT_LT(deepest_overlap(pile), 0.1F);
}

TEST_P(Contacts, MoreFrictionGivesASteeperHeapThatStays) {
  const auto slope_with = [&](float friction) {
    sim::Emitter sand = spheres("sand", 0, {0, 0.5F, 0}, {0.15F, 0, 0.15F}, {0.2F, friction});
    sand = thrown(sand, {0, -1, 0});
    sand.emission = sim::Rate{200};
    sand.stop = 3;
    Player player(
        backend(),
        {.emitters = {sand}, .forces = {sim::Gravity{}}, .colliders = {wall({}, {0, 1, 0}, 0.1F, 1)}});
    const auto slope_at = [&](double seconds) {
      double heights = 0;
      double radii = 0;
      for (const sim::Particle& particle : player.to_seconds(seconds).alive()) {
        heights += particle.position_age.y - kDiameter / 2;
        radii += std::hypot(particle.position_age.x, particle.position_age.z);
      }
      return 2 * heights / radii;  // that of a cone
    };
    const double slope = slope_at(6);
    EXPECT_NEAR(slope_at(9), slope, 0.01) << friction;
    return slope;
  };
  const double icy = slope_with(0.02F);
  const double usual = slope_with(0.3F);
  EXPECT_GT(usual, icy + 0.05);
  EXPECT_GT(slope_with(1), usual + 0.05);
}

TEST_P(Contacts, CohesionHoldsWhatWouldBounceApart) {
  const auto gap_with = [&](float cohesion) {
    const sim::Contacts contacts{0.5F, 0.3F, cohesion};
    sim::World world;
    world.emitters = {thrown(spheres("a", 1, {}, {}, contacts), {0.3F, 0, 0}),
                      spheres("b", 1, {0.1F, 0, 0}, {}, contacts)};
    Player player(backend(), world);
    player.to_seconds(2);
    return player.alive(1).at(0).position_age.x - player.alive(0).at(0).position_age.x - kDiameter;
  };
  EXPECT_GT(gap_with(0), 0.2F);
  EXPECT_NEAR(gap_with(20), 0, 0.1F * kDiameter);
}

TEST_P(Contacts, SpheresBornAtOnePointSeparateCalmly) {
  for (const int count : {2, 1000}) {
    Player player(backend(), {.emitters = {spheres("clump", count, {})}, .forces = {}, .colliders = {}});
    for (int step = 0; step < 180; step += 5)
      ASSERT_LT(top_speed(player.to_step(step).alive()), 30 * kDiameter) << step;
    EXPECT_LT(deepest_overlap(player.alive()), 0.1F) << count;
  }
}

// With every pair visited, this would take 4e10 visits in each sub-step.
TEST_P(Contacts, ADenseClumpIsNotSearchedPairByPair) {
  Player player(backend(), {.emitters = {spheres("clump", 200'000, {})}, .forces = {}, .colliders = {}});
  const Particles clump = player.to_step(3).alive();
  EXPECT_EQ(clump.size(), 200'000U);
  EXPECT_GT(length(clump.front().motion().position - clump.back().motion().position), kDiameter / 10);
}

TEST_P(Contacts, AFastNewcomerDoesNotMakeADistantPileJump) {
  sim::World world = pile_world(300, 0.3F);
  world.emitters.push_back(thrown(spheres("bullet", 1, {0, 20, 0}), {50, 0, 0}));
  world.emitters[1].start = 4;
  std::get<sim::BoxCollider>(world.colliders[0]).emitters.items = {"sand"};
  Player player(backend(), world);
  const Particles resting = player.to_step(240).alive();
  float rise = 0;
  for (int step = 241; step < 300; ++step) {
    const Particles pile = player.to_step(step).alive();
    for (std::size_t slot = 0; slot < pile.size(); ++slot)
      rise = std::max(rise, pile[slot].position_age.y - resting[slot].position_age.y);
  }
  EXPECT_LT(rise, kDiameter);
}

TEST_P(Contacts, NoSpherePassesAThinColliderOrEndsInsideOne) {
  sim::BoxCollider sheet;
  sheet.size = {100, 1e-3F, 100};
  sim::SphereCollider paddle;
  paddle.radius = 0.1F;
  paddle.position.times = {0, 1};
  paddle.position.values = {{-0.6F, 0.05F, 0}, {0.6F, 0.05F, 0}};
  sim::Emitter shot = thrown(spheres("shot", 3, {5, 100, 5}, {2, 2, 2}), {0, -3000, 0});
  shot.lifetime = {0.06F, 0.06F};
  sheet.restitution = 0;
  Player player(backend(), {.emitters = {spheres("sand", 200, {0, 0.2F, 0}, {0.3F, 0.3F, 0.3F}), shot},
                            .forces = {sim::Gravity{}},
                            .colliders = {sheet, paddle}});
  for (int half_step = 0; half_step <= 120; ++half_step) {
    const double seconds = half_step / 120.0;
    player.to_seconds(seconds);
    for (const std::size_t emitter : {0, 1}) {
      for (const sim::Particle& particle : player.alive(emitter)) {
        ASSERT_GT(particle.position_age.y, 0.47F * kDiameter) << seconds;
        ASSERT_GT(length(particle.motion().position - paddle.position.at(seconds)), 0.1F + 0.47F * kDiameter)
            << seconds;
      }
    }
    if (half_step == 6) {
      EXPECT_EQ(player.alive(1).size(), 3U);
    }
  }
  EXPECT_EQ(player.alive().size(), 200U);
}

TEST_P(Contacts, ABallThatIsPressedIntoARoughFloorSqueezesSpheresOut) {
  sim::SphereCollider press;
  press.radius = 0.2F;
  press.position.times = {0.5F, 1};
  press.position.values = {{0, 0.4F, 0}, {0, 0.15F, 0}};
  Player player(backend(), {.emitters = {spheres("sand", 60, {0, 0.03F, 0}, {0.6F, 0, 0.6F})},
                            .forces = {sim::Gravity{}},
                            .colliders = {press, wall({}, {0, 1, 0}, 0.2F, 1)}});
  EXPECT_EQ(player.to_seconds(1.2).count(), 60U);
}

TEST_P(Contacts, EachSphereRestsOnTheFloorAtItsOwnRadius) {
  sim::World world{.emitters = {spheres("mixed", 20, {0, 0.2F, 0}, {20, 0, 20})},
                   .forces = {sim::Gravity{}},
                   .colliders = {wall()}};
  world.emitters[0].size = {0.02F, 0.1F};
  const Particles resting = Player(backend(), world).to_seconds(2).alive();
  ASSERT_EQ(resting.size(), 20U);
  for (std::uint64_t birth = 0; birth < resting.size(); ++birth) {
    const float size =
        sim::Draws{sim::emitter_key(1, "mixed"), birth}.within(world.emitters[0].size, sim::Stream::size);
    EXPECT_NEAR(resting[birth].position_age.y, size / 2, 1e-5);
  }
}

TEST_P(Contacts, CollidersKillAndHoldSpheres) {
  sim::World world{.emitters = {thrown(spheres("ball", 1, {}), {2, 0, 0})},
                   .forces = {sim::Gravity{}},
                   .colliders = {wall({0.5F, 0, 0}, {-1, 0, 0})}};
  std::get<sim::PlaneCollider>(world.colliders[0]).on_contact = sim::Response::kill;
  EXPECT_EQ(Player(backend(), world).to_seconds(0.2).count(), 1U);
  EXPECT_EQ(Player(backend(), world).to_seconds(0.3).count(), 0U);
  std::get<sim::PlaneCollider>(world.colliders[0]).on_contact = sim::Response::stick;
  const Vec3 stuck = Player(backend(), world).to_seconds(2).only().position;
  EXPECT_NEAR(stuck.x, 0.5F - kDiameter / 2, 1e-3);
  EXPECT_NEAR(stuck.y, -9.81F / 2 * 0.2375F * 0.2375F, 0.01);
}

TEST_P(Contacts, SpheresThatNeverMeetLiveAndMoveAsOtherParticlesDo) {
  sim::Emitter jet = thrown(spheres("jet", 0, {}, {50, 50, 50}), {1, 2, 0});
  jet.emission = sim::Rate{130};
  jet.start = -0.31;
  jet.lifetime = {0.005F, 0.7F};
  sim::World world{
      .emitters = {jet}, .forces = {sim::Gravity{}, sim::Drag{0.5F}, sim::Wind{}}, .colliders = {}};
  Player touching(backend(), world, {64, 0});
  world.emitters[0].contacts.reset();
  Player plain(backend(), world);
  for (const double seconds : {-1.0, 0.0, 0.21, 1.0, 2.004, 0.5}) {
    const Particles found = touching.to_seconds(seconds).slots();
    const Particles expected = plain.to_seconds(seconds).slots();
    for (std::size_t slot = 0; slot < expected.size(); ++slot) {
      ASSERT_EQ(found[slot].age(), expected[slot].age()) << seconds << " " << slot;
      ASSERT_EQ(found[slot].lifetime(), expected[slot].lifetime());
      ASSERT_LT(length(found[slot].motion().position - expected[slot].motion().position), 2e-3F);
    }
  }
}

}  // namespace
}  // namespace mote::test
