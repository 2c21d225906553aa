// Spheres, boxes and meshes as colliders.
#include <cmath>
#include <functional>

#include "tests/support/backends.h"
#include "tests/support/meshes.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using sim::Particle;
using sim::Vec3;
using sim::World;

constexpr int kSprayed = 300;

sim::BoxCollider box(Vec3 position, Vec3 size, bool container = false) {
  sim::BoxCollider made;
  made.position = position;
  made.size = size;
  made.container = container;
  return made;
}

sim::SphereCollider ball(float radius, bool container = false) {
  sim::SphereCollider made;
  made.radius = radius;
  made.container = container;
  return made;
}

sim::MeshCollider meshed(const sim::File<sim::Mesh>& file, bool container = false) {
  sim::MeshCollider made;
  made.file = file;
  made.resolution = 32;
  made.container = container;
  return made;
}

World spray(Vec3 position, Vec3 velocity, float spread, std::int64_t steps_per_second = 60) {
  World world = one_particle(position, velocity, steps_per_second);
  world.emitters[0].emission = sim::Burst{kSprayed};
  world.emitters[0].spread = spread;
  return world;
}

float outside_cube(Vec3 at, float half) {
  return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) - half;
}

class Solids : public OnBackend {
 protected:
  // Also between steps, where pictures and caches may be taken.
  void expect_always(const World& world, double seconds,
                     const std::function<bool(Vec3, double)>& is_allowed) {
    Player player(backend(), world);
    for (int frame = 0; frame <= seconds * 47; ++frame) {
      const Particles particles = player.to_seconds(frame / 47.0).alive();
      ASSERT_EQ(particles.size(), kSprayed) << "at frame " << frame;
      for (const Particle& particle : particles) {
        const Vec3 at = particle.motion().position;
        ASSERT_TRUE(is_allowed(at, frame / 47.0))
            << at.x << " " << at.y << " " << at.z << " at frame " << frame;
      }
    }
  }
};
MOTE_ON_BOTH_BACKENDS(Solids);

TEST_P(Solids, NothingPassesACentimetreOfSlabAtFiveHundredMetresASecond) {
  sim::BoxCollider moving = box({}, {4000, 0.01F, 4000});
  moving.position = {{0, 1}, {{}, {0, 3, 0}}};
  for (const std::int64_t steps_per_second : {10, 60}) {
    for (const sim::Collider& slab : std::initializer_list<sim::Collider>{
             box({}, {4000, 0.01F, 4000}), moving, meshed(box_mesh({40, 0.01F, 40}))}) {
      World world = spray({0, 7, 0}, {0, -500, 0}, 40, steps_per_second);
      world.forces = {sim::Gravity{}};
      world.colliders = {slab};
      expect_always(world, 1, [&](Vec3 at, double seconds) {
        return at.y >= body_of(slab).position.at(seconds).y + 0.005F;
      });
    }
  }
}

TEST_P(Solids, NoForcePushesAParticleIntoOne) {
  sim::BoxCollider turning = box({}, {2, 2, 2});
  turning.rotation = {{0, 1}, {{}, {100, 360, 30}}};
  for (const float strength : {30.0F, 1e6F}) {
    World world = spray({}, {0, 5, 0}, 180);
    world.emitters[0].shape = sim::SphereShape{3};  // so some are born inside
    world.forces = {sim::Attractor{{}, strength}, sim::CurlNoise{strength}};
    world.colliders = {ball(1)};
    expect_always(world, 1, [](Vec3 at, double /*seconds*/) { return length(at) >= 1; });
    world.colliders = {turning};
    expect_always(world, 1, [&](Vec3 at, double seconds) {
      return outside_cube(pose_at(turning, seconds, 60).to_local(at), 1) >= 0;
    });
    world.colliders = {meshed(box_mesh({2, 2, 2}))};
    expect_always(world, 1, [](Vec3 at, double /*seconds*/) { return outside_cube(at, 1) >= 0; });
  }
}

TEST_P(Solids, NothingIsLostInAWedge) {
  World world = spray({2, 0, 0}, {0, 5, 0}, 180);
  world.forces = {sim::Attractor{{0, -1, 0}, 50}, sim::Drag{1}};
  world.colliders = {ball(1), box({0, -1.005F, 0}, {100, 0.01F, 100})};
  expect_always(world, 3, [](Vec3 at, double /*seconds*/) { return length(at) >= 1 && at.y >= -1; });
}

TEST_P(Solids, NothingLeavesAContainer) {
  for (const float strength : {10.0F, 1e6F}) {
    World world = spray({}, {0, 50, 0}, 180);
    world.emitters[0].shape = sim::SphereShape{3};  // so some are born outside
    world.forces = {sim::Gravity{{strength, -strength, strength / 3}}};
    world.colliders = {ball(1, true)};
    expect_always(world, 1, [](Vec3 at, double /*seconds*/) { return length(at) <= 1; });
    for (const sim::Collider& cube :
         std::initializer_list<sim::Collider>{box({}, {2, 2, 2}, true), meshed(box_mesh({2, 2, 2}), true)}) {
      world.colliders = {cube};
      expect_always(world, 1, [](Vec3 at, double /*seconds*/) { return outside_cube(at, 1) <= 0; });
    }
  }
}

TEST_P(Solids, AnOpenMeshHoldsParticlesWhetherOrNotItIsCalledAContainer) {
  Soup tray;
  tray.add_quad({-2, 0, -2}, {4, 0, 0}, {0, 0, 4});
  tray.add_box({1.4F, 2, 1.4F}, {0.6F, 0, 0}, {0, 0.6F, 0}, {0, 0, 0.6F});  // a closed thing in an open room
  for (const bool container : {false, true}) {
    World world = spray({0, 1, 0}, {0, -1, 0}, 20);
    world.forces = {sim::Gravity{}};
    world.colliders = {meshed({"tray.obj", tray.mesh()}, container)};
    expect_always(world, 2, [](Vec3 at, double /*seconds*/) { return at.y > 0; });
  }
}

TEST_P(Solids, ABoxBouncesAndBrakesAsAPlaneDoes) {
  World world = one_particle({0, 1, 0}, {4, 0, 0}, 60);
  world.forces = {sim::Gravity{}};
  sim::BoxCollider floor = box({0, -1, 0}, {100, 2, 100});
  floor.friction = 0.2F;
  for (const double seconds : {0.7, 1.5, 4.0}) {
    world.colliders = {wall({}, {0, 1, 0}, floor.restitution, floor.friction)};
    const sim::Motion expected = Player(backend(), world).to_seconds(seconds).only();
    world.colliders = {floor};
    const sim::Motion found = Player(backend(), world).to_seconds(seconds).only();
    EXPECT_LT(length(found.position - expected.position), 0.01) << seconds;
    EXPECT_LT(length(found.velocity - expected.velocity), 0.03) << seconds;
  }
}

TEST_P(Solids, AParticleSwingsInABowlAndKeepsNearlyAllItsEnergy) {
  World world = one_particle({0.6F, -0.8F, 0}, {}, 60);
  world.forces = {sim::Gravity{}};
  world.colliders = {ball(1, true)};
  EXPECT_NEAR(Player(backend(), world).to_seconds(1.03).only().position.x, -0.59, 0.011);
}

TEST_P(Solids, AMovingOnePushesRestingParticlesAndAJumpingOneDoesNotFlingThem) {
  World world = one_particle({}, {}, 60);
  world.forces = {sim::Gravity{}};
  sim::BoxCollider plough = box({}, {0.01F, 1, 1});
  plough.position = {{0, 1}, {{-1, 0, 0}, {4, 0, 0}}};
  plough.restitution = 0;
  world.colliders = {wall({}, {0, 1, 0}, 0, 0.5F), plough};
  const sim::Motion pushed = Player(backend(), world).to_seconds(0.9).only();
  EXPECT_NEAR(pushed.position.x, 3.505, 1e-3);
  EXPECT_NEAR(pushed.position.y, 0, 1e-3);
  EXPECT_NEAR(pushed.velocity.x, 5, 0.1);

  plough.position.interpolation = sim::Interpolation::hold;
  world.colliders[1] = plough;
  EXPECT_NEAR(Player(backend(), world).to_seconds(2).only().position.x, 0, 1e-4);
}

TEST_P(Solids, ABatGivesTwiceItsSpeed) {
  World world = one_particle({}, {}, 60);
  sim::SphereCollider bat = ball(0.1F);
  bat.position = {{0, 1}, {{-5.1F, 0, 0}, {14.9F, 0, 0}}};
  bat.restitution = 1;
  world.colliders = {bat};
  const sim::Motion hit = Player(backend(), world).to_seconds(0.5).only();
  EXPECT_NEAR(hit.velocity.x, 40, 0.01);
  EXPECT_NEAR(hit.position.x, 10, 0.01);
}

TEST_P(Solids, AStuckParticleHangsOnAndTurnsWithIt) {
  World world = one_particle({0.5F, -2, 0}, {0, 20, 0}, 60);
  world.forces = {sim::Gravity{}};
  sim::BoxCollider ceiling = box({}, {4, 0.2F, 4});
  ceiling.on_contact = sim::Response::stick;
  ceiling.rotation = {{1, 2}, {{}, {0, 90, 0}}};
  world.colliders = {ceiling};
  const sim::Motion stuck = Player(backend(), world).to_seconds(30).only();
  EXPECT_LT(length(stuck.position - Vec3{0, -0.1F, -0.5F}), 1e-3);
  EXPECT_EQ(length(stuck.velocity), 0);
}

TEST_P(Solids, OneThatKillsTakesJustThoseThatTouchIt) {
  World world = spray({}, {0, 10, 0}, 180);
  const auto falling =
      std::ranges::count_if(Player(backend(), world).to_step(1).alive(),
                            [](const Particle& particle) { return particle.position_age.y < 0; });
  sim::PlaneCollider deadly = wall({0, -1e-3F, 0});
  deadly.on_contact = sim::Response::kill;
  world.colliders = {deadly};
  EXPECT_EQ(Player(backend(), world).play(0, 60).count(), kSprayed - falling);
}

TEST_P(Solids, AParticleThatIsCrushedGoesAndDoesNotPassThrough) {
  World world = one_particle({}, {}, 60);
  world.forces = {sim::Gravity{}};
  sim::BoxCollider piston = box({}, {9, 1, 9});
  piston.position = {{0, 1}, {{0, 1, 0}, {0, 0.2F, 0}}};
  world.colliders = {box({0, -0.005F, 0}, {20, 0.01F, 20}), piston};
  Player player(backend(), world);
  EXPECT_EQ(player.to_seconds(0.6).count(), 1);
  EXPECT_EQ(player.to_seconds(0.7).count(), 0);
}

TEST_P(Solids, ClearanceKeepsParticlesOff) {
  World world = one_particle({0, 2, 0}, {}, 60);
  world.forces = {sim::Gravity{}};
  world.emitters[0].clearance = 0.25F;
  for (const sim::Collider& floor : std::initializer_list<sim::Collider>{wall(), box({0, -1, 0}, {2, 2, 2}),
                                                                         box({0, 2, 0}, {4, 4, 4}, true)}) {
    world.colliders = {floor};
    EXPECT_NEAR(Player(backend(), world).to_seconds(5).only().position.y, 0.25, 1e-4);
  }
}

}  // namespace
}  // namespace mote::test
