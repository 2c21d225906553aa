// When and where particles are born.
#include <cmath>
#include <functional>
#include <numbers>
#include <set>

#include "tests/support/backends.h"
#include "tests/support/meshes.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using sim::Particle;
using sim::Vec3;
using sim::World;

constexpr int kSample = 40000;

class Births : public OnBackend {
 protected:
  // Particles at the moment of their birth.
  Particles born(sim::Emitter emitter, std::int64_t seed = 1) {
    emitter.emission = sim::Burst{kSample};
    return Player(backend(), {.seed = seed, .emitters = {emitter}, .forces = {}, .colliders = {}})
        .to_step(0)
        .alive();
  }

  // `measure` must map the shape onto [0, 1] so that equal volumes have equal lengths.
  void expect_uniform(const sim::Emitter& emitter, const std::function<double(sim::Motion)>& measure) {
    std::vector<double> values;
    for (const Particle& particle : born(emitter)) values.push_back(measure(particle.motion()));
    ASSERT_EQ(values.size(), kSample);
    std::ranges::sort(values);
    EXPECT_GE(values.front(), -1e-5);
    EXPECT_LE(values.back(), 1 + 1e-5);
    double gap = 0;
    for (int rank = 0; rank < kSample; ++rank)
      gap = std::max(gap, std::abs(values[rank] - (rank + 0.5) / kSample));
    EXPECT_LT(gap, 2 / std::sqrt(kSample));  // Kolmogorov-Smirnov, at one in a thousand
  }
};
MOTE_ON_BOTH_BACKENDS(Births);

sim::Emitter shaped(const sim::Shape& shape) {
  sim::Emitter emitter;
  emitter.shape = shape;
  return emitter;
}

double turn(float x, float y) { return std::atan2(y, x) / (2 * std::numbers::pi) + 0.5; }

TEST_P(Births, FillEachShapeEvenly) {
  expect_uniform(shaped(sim::SphereShape{2}), [](auto at) { return std::pow(length(at.position) / 2, 3); });
  expect_uniform(shaped(sim::SphereShape{2}),
                 [](auto at) { return at.position.x / length(at.position) / 2 + 0.5; });
  expect_uniform(shaped(sim::BoxShape{{1, 2, 4}}), [](auto at) { return at.position.y / 2 + 0.5; });
  expect_uniform(shaped(sim::BoxShape{{1, 2, 4}}), [](auto at) { return at.position.z / 4 + 0.5; });
  expect_uniform(shaped(sim::DiscShape{3, {0, 0, 5}}),
                 [](auto at) { return std::pow(std::hypot(at.position.x, at.position.y) / 3, 2); });
  expect_uniform(shaped(sim::DiscShape{3, {0, 0, 5}}),
                 [](auto at) { return turn(at.position.x, at.position.y); });
  expect_uniform(shaped(sim::LineShape{10, {3, 4, 0}}), [](auto at) { return at.position.x / 6 + 0.5; });
  for (const Particle& particle : born({})) ASSERT_EQ(particle.motion().position, Vec3{});
}

TEST_P(Births, FillRingsAndConesEvenly) {
  expect_uniform(shaped(sim::RingShape{2}), [](auto at) { return turn(at.position.x, at.position.z); });
  const auto from_core = [](Vec3 at) { return std::hypot(at.x, at.z) - 2; };
  expect_uniform(shaped(sim::RingShape{2, 2}),
                 [&](auto at) { return std::pow(std::hypot(from_core(at.position), at.position.y), 2); });
  // A torus has more area on its outer side.
  expect_uniform(shaped(sim::RingShape{2, 2, {0, 1, 0}, true}), [&](auto at) {
    return turn(from_core(at.position), at.position.y) + at.position.y / (4 * std::numbers::pi);
  });
  expect_uniform(shaped(sim::ConeShape{1, 2}), [](auto at) { return std::pow(at.position.y / 2, 3); });
  expect_uniform(shaped(sim::ConeShape{1, 2}), [](auto at) {
    return std::pow(std::hypot(at.position.x, at.position.z) * 2 / at.position.y, 2);
  });
  expect_uniform(shaped(sim::ConeShape{1, 2, {0, 1, 0}, true}),
                 [](auto at) { return std::pow(std::hypot(at.position.x, at.position.z), 2); });
}

TEST_P(Births, CoverSurfacesEvenlyAndLeaveAlongTheirNormals) {
  sim::Emitter emitter = shaped(sim::SphereShape{2, true});
  emitter.speed = {0, 0};
  emitter.outward = {3, 3};
  expect_uniform(emitter, [](auto at) { return at.position.y / 4 + 0.5; });
  expect_uniform(emitter, [](auto at) { return at.velocity.x / 6 + 0.5; });

  emitter.shape = sim::BoxShape{{1, 2, 4}, true};
  Vec3 shares;
  for (const Particle& particle : born(emitter)) {
    const Vec3 normal = particle.motion().velocity * (1.0F / 3);
    ASSERT_NEAR(dot(particle.motion().position, normal), dot(times(normal, normal), {0.5F, 1, 2}), 1e-6);
    shares = mad(times(normal, normal), 1.0F / kSample, shares);
  }
  EXPECT_LT(length(shares - Vec3{8, 4, 2} * (1.0F / 14)), 0.01);
}

TEST_P(Births, CoverAMeshOfOneLargeAndManySmallTrianglesByArea) {
  Soup soup;
  soup.add({0, 0, 0}, {4, 0, 0}, {0, 0, 2});
  for (int strip = 0; strip < 500; ++strip) {
    const float near = static_cast<float>(strip) / 500;
    const float far = static_cast<float>(strip + 1) / 500;
    soup.add({4, 0, 2}, {4 * near, 0, 2 - 2 * near}, {4 * far, 0, 2 - 2 * far});
  }
  sim::MeshShape mesh{{"sheet.obj", soup.mesh()}};
  expect_uniform(shaped(mesh), [](auto at) { return at.position.x / 4; });
  expect_uniform(shaped(mesh), [](auto at) { return at.position.z / 2; });
  mesh.fit = 1;
  expect_uniform(shaped(mesh), [](auto at) { return at.position.z * 2 + 0.5; });
}

TEST_P(Births, TakeAMeshsNormalsAndColours) {
  const std::vector<sim::MeshVertex> corners{{{0, 0, 0}, {0, 0, 1}, sim::tint_of({0, 0, 1})},
                                             {{1, 0, 0}, {0, 0, 1}, sim::tint_of({1, 0, 1})},
                                             {{0, 1, 0}, {0, 0, 1}, sim::tint_of({0, 1, 1})}};
  for (const std::size_t triangles : {1, 0}) {
    sim::Mesh mesh = sim::make_mesh(corners, {triangles, {{0, 1, 2}}});
    mesh.has_colors = true;
    World world = one_particle({}, {}, 60);
    world.emitters[0].emission = sim::Burst{500};
    world.emitters[0].outward = {2, 2};
    world.emitters[0].shape = sim::MeshShape{{"corners.ply", std::make_shared<const sim::Mesh>(mesh)}};
    Player player(backend(), world);
    const Particles particles = player.to_seconds(0.5).slots();
    const std::vector<sim::Tint> tints = player.tints();
    for (std::size_t slot = 0; slot < particles.size(); ++slot)
      ASSERT_LT(length(sim::srgb_of(tints[slot]) - particles[slot].motion().position), 0.004);
    EXPECT_EQ(std::set(tints.begin(), tints.end()).size() == 3, triangles == 0);
  }
}

TEST_P(Births, LeaveEvenlyInsideTheCone) {
  for (const float spread : {30.0F, 180.0F}) {
    sim::Emitter emitter;
    emitter.direction = {-2, 0, 0};
    emitter.spread = spread;
    emitter.speed = {2, 6};
    const double depth = 1 - std::cos(spread * std::numbers::pi / 180);
    expect_uniform(emitter, [&](auto at) { return (1 + at.velocity.x / length(at.velocity)) / depth; });
    expect_uniform(emitter, [](auto at) { return turn(at.velocity.y, at.velocity.z); });
    expect_uniform(emitter, [](auto at) { return (length(at.velocity) - 2) / 4; });
  }
}

TEST_P(Births, AFastJetHasNoBands) {
  World world = one_particle({}, {100, 0, 0}, 10);
  world.emitters[0].emission = sim::Rate{10000};
  world.emitters[0].lifetime = {1, 1};
  std::vector<float> places;
  for (const Particle& particle : Player(backend(), world).play(0, 25).alive())
    places.push_back(particle.position_age.x);
  std::ranges::sort(places);
  ASSERT_EQ(places.size(), 10000);
  for (std::size_t index = 1; index < places.size(); ++index)
    ASSERT_NEAR(places[index] - places[index - 1], 0.01, 1e-4);
}

TEST_P(Births, TheLiveCountIsRateTimesLifetime) {
  for (const double rate : {0.7, 59.9, 60.0, 1234.5, 100000.0}) {
    for (const float lifetime : {0.004F, 0.5F, 1.37F}) {
      World world = one_particle({}, {}, 60);
      world.emitters[0].emission = sim::Rate{rate};
      world.emitters[0].lifetime = {lifetime, lifetime};
      Player player(backend(), world);
      for (int step = 90; step < 110; ++step)
        ASSERT_NEAR(player.to_step(step).count(), rate * lifetime, 1) << rate << " for " << lifetime;
    }
  }
}

TEST_P(Births, CountIsTheNumberAliveWhateverTheLifetimes) {
  World world = one_particle({}, {}, 60);
  world.emitters[0].emission = sim::Count{kSample};
  world.emitters[0].lifetime = {1, 3};
  EXPECT_NEAR(Player(backend(), world).to_seconds(5).count(), kSample, 2 * std::sqrt(kSample));
}

TEST_P(Births, ABurstComesOnceAtItsStart) {
  World world = one_particle({}, {1, 0, 0}, 10);
  world.emitters[0].emission = sim::Burst{77};
  world.emitters[0].start = 0.25;
  world.emitters[0].lifetime = {1, 1};
  Player player(backend(), world);
  for (int step = 0; step < 40; ++step) {
    ASSERT_EQ(player.to_step(step).count(), step >= 3 && step <= 12 ? 77 : 0) << step;
    if (step == 3) {
      EXPECT_NEAR(player.only().position.x, 0.05, 1e-6);
    }
  }
}

double correlation(std::span<const double> a, std::span<const double> b) {
  std::array<double, 5> sums{};
  for (std::size_t index = 0; index < a.size(); ++index) {
    const std::array terms{a[index], b[index], a[index] * a[index], b[index] * b[index], a[index] * b[index]};
    std::ranges::transform(sums, terms, sums.begin(), std::plus{});
  }
  const auto [x, y, xx, yy, xy] = sums;
  const auto n = static_cast<double>(a.size());
  return (n * xy - x * y) / std::sqrt((n * xx - x * x) * (n * yy - y * y));
}

TEST_P(Births, DrawsAreUncorrelatedWithinAndBetweenEmittersAndSeeds) {
  sim::Emitter emitter = shaped(sim::BoxShape{});
  emitter.spread = 180;
  emitter.speed = {1, 2};
  emitter.lifetime = {1, 2};
  std::vector<std::vector<double>> columns;
  for (const auto& [name, seed] : {std::pair{"a", 1}, {"b", 1}, {"a", 2}}) {
    emitter.name = name;
    columns.resize(columns.size() + 7);
    for (const Particle& particle : born(emitter, seed)) {
      const auto [place, velocity] = particle.motion();
      const std::array<double, 7> draws{place.x,
                                        place.y,
                                        place.z,
                                        length(velocity),
                                        velocity.y / length(velocity),
                                        turn(velocity.x, velocity.z),
                                        particle.lifetime()};
      for (std::size_t draw = 0; draw < 7; ++draw)
        columns[columns.size() - 7 + draw].push_back(draws.at(draw));
    }
  }
  for (const std::span<const double> a : columns) {
    for (const std::span<const double> b : columns) {
      // With itself too, one particle along.
      for (std::size_t lag = a.data() == b.data() ? 1 : 0; lag <= 1; ++lag) {
        ASSERT_LT(std::abs(correlation(a.subspan(lag), b)), 4.5 / std::sqrt(kSample));
      }
    }
  }
}

TEST_P(Births, AddingOrReorderingAnEmitterChangesNoOther) {
  World world = busy_world();
  const Particles alone = Player(backend(), world).play(0, 100).slots();
  world.emitters.insert(world.emitters.begin(), world.emitters[0])->name = "other";
  Player together(backend(), world);
  EXPECT_TRUE(same_bits(together.play(0, 100).slots(1), alone));
  EXPECT_FALSE(same_bits(together.slots(0), alone));
}

}  // namespace
}  // namespace mote::test
