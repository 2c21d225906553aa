// Points: how bright they are, where their light goes, and that the sums are exact.
#include <omp.h>

#include <cmath>

#include "sim/points/packed_light.h"
#include "tests/support/player.h"
#include "tests/support/staged.h"

namespace mote::test {
namespace {

using sim::World;

World as_points(World world) {
  for (sim::Emitter& emitter : world.emitters) emitter.draw = sim::Draw::points;
  return world;
}

World cloud(std::int64_t count, float diameter, const sim::Shape& shape = {}) {
  World world = as_points(one_particle({}, {}, 60));
  world.emitters[0].emission = sim::Burst{count};
  world.emitters[0].size = {diameter, diameter};
  world.emitters[0].shape = shape;
  return world;
}

class Points : public Staged {
 protected:
  // The standard deviation of the light along x or y, in pixels.
  double spread_along(int axis) {
    const std::vector<float> light = read_light(stage->hdr());
    std::array<double, 3> moments{};
    for (int pixel = 0; pixel < size.width * size.height; ++pixel) {
      const int place = axis == 0 ? pixel % size.width : pixel / size.width;
      for (int power = 0; power < 3; ++power)
        moments.at(power) += light[std::size_t{3} * pixel] * std::pow(place, power);
    }
    return std::sqrt(moments[2] / moments[0] - std::pow(moments[1] / moments[0], 2));
  }

  [[nodiscard]] double pixels_per_metre() const {
    return camera.focal_length(static_cast<float>(size.height)) / camera.distance;
  }
};
MOTE_ON_BOTH_BACKENDS(Points);

TEST_P(Points, AreAsBrightAsASubPixelSpriteAndShareItsPicture) {
  World world = cloud(1, 0.03F);
  world.emitters[0].color = {1, 0, 0};
  world.emitters[0].position = {-1, 1, 0};
  world.emitters.push_back(world.emitters[0]);
  world.emitters[1].name = "sprite";
  world.emitters[1].draw = sim::Draw::sprites;
  world.emitters[1].color = {0, 1, 0};
  EXPECT_NEAR(draw(world) / total_light(stage->hdr(), 1), 1, 0.05);
  const std::vector<float> light = read_light(stage->hdr());
  const std::size_t point = std::ranges::max_element(light) - light.begin();
  EXPECT_EQ(point % 3, 0);
  EXPECT_GT(light[point + 1], 0) << "the sprite is somewhere else";
}

TEST_P(Points, BrightnessDependsOnNeitherCountNorResolutionNorZoom) {
  for (const double scale : {1.0, 300.0}) {
    for (const int height : {30, 120, 500}) {
      for (const float distance : {10.0F, 5000.0F}) {
        World world = cloud(3000, 0.002F, sim::DiscShape{1, {0, 0, 1}});
        scale_particles(world, scale);
        size = {height, height};
        camera.distance = distance;
        EXPECT_NEAR(draw(world) / (3000 * disc_pixels(0.002)), 1, 1e-3)
            << scale << " " << height << " " << distance;
      }
    }
  }
}

TEST_P(Points, FaintOnesBesideBrightOnesAreNotRoundedAway) {
  World world = cloud(1000000, 1e-5F, sim::DiscShape{2, {0, 0, 1}});
  world.emitters[0].color = {1, 0, 0};
  world.emitters.push_back(cloud(1000000, 1e-3F).emitters[0]);
  world.emitters[1].name = "bright";
  world.emitters[1].color = {0, 1, 0};
  EXPECT_NEAR(draw(world) / (1e6 * disc_pixels(1e-5)), 1, 0.06);
}

TEST_P(Points, AreAntiAliased) {
  World world = cloud(20000, 1e-3F);
  world.emitters[0].position.value.x = static_cast<float>(0.25 / pixels_per_metre());
  const double total = draw(world);
  const std::vector<float> light = read_light(stage->hdr());
  EXPECT_NEAR(light[std::size_t{3} * (60 * 160 + 80)] / total, 0.75 * 0.5, 0.02);
  EXPECT_NEAR(light[std::size_t{3} * (59 * 160 + 79)] / total, 0.25 * 0.5, 0.02);
}

TEST_P(Points, BlurAlongTheirMotionButNotIntoAFloor) {
  World world = cloud(20000, 1e-3F);
  world.emitters[0].speed = {10, 10};
  camera.shutter = 0.1F;
  const double total = draw(world, 0.2);
  EXPECT_NEAR(spread_along(1), pixels_per_metre() / std::sqrt(12), 0.2);
  EXPECT_LT(spread_along(0), 0.6);
  EXPECT_NEAR(total / (20000 * disc_pixels(1e-3)), 1, 1e-3);

  world.emitters[0].position.value.y = 1.5F;
  world.emitters[0].direction.y = -1;
  world.colliders = {sim::PlaneCollider{}};
  draw(world, 0.2);
  const std::vector<float> light = read_light(stage->hdr());
  EXPECT_GT(std::ranges::max(light), 0);
  EXPECT_EQ(*std::max_element(light.begin(), light.begin() + std::ptrdiff_t{3} * 160 * 59), 0);
}

TEST_P(Points, AreSharpAtTheTargetAndADiscElsewhere) {
  World world = cloud(20000, 1e-3F);
  camera.aperture = 2;
  draw(world);
  EXPECT_LT(spread_along(0), 0.6);
  world.emitters[0].position.value.z = camera.distance / 2;
  draw(world);
  for (const int axis : {0, 1})
    EXPECT_NEAR(spread_along(axis), camera.aperture * pixels_per_metre() / 4, 0.2);
}

TEST_P(Points, ThePictureIsTheSameHoweverItsTimeWasReached) {
  const World world = as_points(busy_world(100000));
  camera.shutter = 0.02F;
  for (int step = 60; step <= 71; ++step) draw(world, step / 60.0);
  const std::vector<float> played = read_light(stage->hdr());
  ASSERT_GT(std::ranges::max(played), 0);
  const int usual = omp_get_max_threads();
  for (const auto& [threads, detour] : {std::pair{1, 2.0}, {3, 70.5 / 60}, {7, 71.0 / 60}, {2, 71.5 / 60}}) {
    omp_set_num_threads(threads);
    draw(world, detour);
    EXPECT_NE(draw(world, 71.0 / 60), 0);
    EXPECT_TRUE(read_light(stage->hdr()) == played) << threads;
  }
  omp_set_num_threads(usual);
}

TEST_P(Points, ManyEmittersTogetherGiveTheSumOfEachAlone) {
  World together = cloud(0, 0);
  together.emitters.clear();
  std::vector<float> sum(std::size_t{3} * size.width * size.height);
  for (const std::int64_t count : {1, 1023, 0, 1025, 300000, 7}) {
    World alone = cloud(count, 0.01F, sim::SphereShape{2});
    alone.emitters[0].name = std::to_string(count);
    together.emitters.push_back(alone.emitters[0]);
    draw(alone);
    std::ranges::transform(sum, read_light(stage->hdr()), sum.begin(), std::plus{});
  }
  draw(together);
  ASSERT_GT(std::ranges::max(sum), 1);
  EXPECT_TRUE(read_light(stage->hdr()) == sum);
}

TEST_P(Points, TheCameraMovesWhilePaused) {
  const World world = as_points(busy_world());
  const double far_total = draw(world, 1);
  camera.distance = 8;
  EXPECT_GT(draw(world, 1), 1.3 * far_total);
  camera.distance = 10;
  EXPECT_EQ(draw(world, 1), far_total);
}

TEST_P(Points, LeaveNoTraceAndSurviveNewBuffers) {
  World world = cloud(1, 0.01F);
  world.emitters[0].speed = {1, 1};
  world.emitters.emplace_back().opacity = 0;    // sprites, whose count decides the buffers
  for (const double brightness : {1.0, 1e5}) {  // the second is too much for a packed word
    world.emitters[0].brightness.low = world.emitters[0].brightness.high = static_cast<float>(brightness);
    for (const double seconds : {0, 1, 2, 3}) {
      world.emitters[1].emission = sim::Rate{seconds < 2 ? 100.0 : 200.0};
      EXPECT_NEAR(draw(world, seconds) / (brightness * disc_pixels(0.01)), 1, 0.02);
    }
    EXPECT_EQ(draw(world, 101), 0);
  }
}

TEST_P(Points, AreCountedAndEchoed) {
  World world = as_points(busy_world());
  world.emitters[0].lifetime = {2, 2};
  for (int step = 0; step <= 5; ++step) {
    draw(world, step / 60.0);
    EXPECT_EQ(stage->count_alive(), 50 * step + 1);
  }
  EXPECT_EQ(stage->echo().frames_checked(), backend().is_cuda() ? 5 : 0);
  EXPECT_EQ(stage->echo().frames_differing(), 0);
}

class PointSums : public OnBackend {
 protected:
  // Adds a burst to a small image, and compares it with 64-bit sums of the same deposits. The numbers are
  // powers of two, so that each back end's division is exact.
  void expect_exact(std::int64_t count, float units_per_light, const sim::Shape& shape) {
    constexpr int kSide = 101;
    World world = cloud(count, 1.0F / 1024, shape);
    world.emitters[0].color = {1, 0.7F, 0.9F};
    world.emitters[0].brightness = {0, 1};
    world.emitters[0].position.value.z = 4;
    const sim::Look look(world.emitters[0]);
    const sim::Buffer table = backend().allocate(sizeof look.over_life);
    backend().upload(table.get(), look.over_life.data(), sizeof look.over_life);
    sim::Simulation simulation(world);
    const sim::PlainPages memory(backend(), simulation.page_bytes());
    const sim::Lens lens{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {},           64,           1,    1,
                         16,        0,         0,         kSide / 2.0F, kSide / 2.0F, kSide};
    sim::PointPass pass{
        simulation.plan(backend(), memory.pages(), 0)[0],
        {static_cast<float4*>(table.get()), look.size, look.brightness, units_per_light, lens}};

    std::vector<float4> light(lens.pixels());
    const sim::Buffer resolved = backend().allocate(light.size() * sizeof(float4));
    const auto image = backend().make_point_image(lens.pixels());
    for (int frame = 0; frame < 2; ++frame) {  // the second must start from black
      image->add({&pass, 1});
      image->resolve(static_cast<float4*>(resolved.get()), 1);
    }
    backend().download(light.data(), resolved.get(), light.size() * sizeof(float4));

    std::vector<sim::WideLight> sums(light.size());
    for (std::uint32_t index = 0; index < pass.step.slots; ++index) {
      const sim::Deposit deposit =
          pass.deposit<sim::Tier::plain>(index, replayed(pass.step, index), look.over_life.data());
      sums[deposit.pixel] = sim::sum_of(sums[deposit.pixel], widened(deposit));
    }
    ASSERT_GT(sums[sums.size() / 2][1], 2 * sim::kFieldEnd) << "nothing overflowed, so this shows nothing";
    for (std::size_t pixel = 0; pixel < sums.size(); ++pixel) {
      const float4 expected = sim::as_light(sums[pixel], 1);
      ASSERT_EQ(std::tie(light[pixel].x, light[pixel].y, light[pixel].z),
                std::tie(expected.x, expected.y, expected.z))
          << pixel;
    }
  }
};
MOTE_ON_BOTH_BACKENDS(PointSums);

TEST_P(PointSums, AreExactWithEveryParticleOnOnePixel) {
  for (const float units_per_light : {0x1p18F, 0x1p28F, 0x1p33F, 0x1p42F})
    expect_exact(3000000, units_per_light, {});
}

TEST_P(PointSums, AreExactOverMorePixelsThanACacheHolds) {
  for (const float units_per_light : {0x1p29F, 0x1p33F})
    expect_exact(3000000, units_per_light, sim::BoxShape{{7, 7, 0}});
}

}  // namespace
}  // namespace mote::test
