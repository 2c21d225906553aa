// What sprites look like, judged by their pixels.
#include <cmath>

#include "tests/support/player.h"
#include "tests/support/staged.h"

namespace mote::test {
namespace {

class Sprites : public Staged {};
MOTE_ON_BOTH_BACKENDS(Sprites);

sim::World one_sprite(float diameter, sim::Vec3 position = {}) {
  sim::World world = one_particle(position, {}, 60);
  world.emitters[0].size = {diameter, diameter};
  return world;
}

TEST_P(Sprites, UseInteropOnAGpu) {
  EXPECT_EQ(stage->buffers().uses_interop(), backend().is_cuda()) << stage->buffers().describe_path();
}

TEST_P(Sprites, GiveOffLightInProportionToTheirArea) {
  for (const float diameter : {0.001F, 0.02F, 0.2F, 1.0F, 5.0F}) {
    EXPECT_NEAR(draw(one_sprite(diameter, {0.013F, 0.021F, 0})) / disc_pixels(diameter), 1, 0.05) << diameter;
  }
}

TEST_P(Sprites, AppearWhereTheCameraSeesThem) {
  draw(one_sprite(0.3F, {2, 1, 0}));
  const std::vector<float> light = read_light(stage->hdr());
  const auto brightest = static_cast<int>(std::ranges::max_element(light) - light.begin()) / 3;
  const float pixels_per_metre = camera.focal_length(120) / camera.distance;
  EXPECT_EQ(std::pair(brightest % 160, brightest / 160),
            std::pair(int(80 + 2 * pixels_per_metre), int(60 + pixels_per_metre)));
}

TEST_P(Sprites, DoNotPopAtTheEdge) {
  const float edge = 80 * camera.distance / camera.focal_length(120);
  for (const float diameter : {0.5F, 5.0F}) {
    EXPECT_NEAR(draw(one_sprite(diameter, {edge * 1.001F, 0, 0})) / disc_pixels(diameter), 0.5, 0.05)
        << diameter;
  }
}

TEST_P(Sprites, FollowTheirCurvesOverLife) {
  sim::World world = one_sprite(1);
  world.emitters[0].color_over_life = {{0, 1}, {{1, 0, 0}, {0, 0, 1}}};
  world.emitters[0].opacity_over_life = {{0, 1}, {1, 0.5F}};
  world.emitters[0].size_over_life = {{0, 1}, {1, 2}};
  EXPECT_NEAR(draw(world, 0) / disc_pixels(1), 1, 0.02);
  EXPECT_EQ(total_light(stage->hdr(), 2), 0);
  EXPECT_LT(draw(world, 99.9), 0.001 * disc_pixels(1));
  EXPECT_NEAR(total_light(stage->hdr(), 2) / disc_pixels(2), 0.5, 0.02);
}

TEST_P(Sprites, HaveTheSizesThatTheHostDraws) {
  sim::World world = one_sprite(0);
  world.emitters[0].size = {0.5F, 3};
  world.emitters[0].emission = sim::Rate{3};
  world.emitters[0].lifetime = {1, 1};
  world.emitters[0].opacity_over_life = {{0}, {1}};
  double expected = 0;
  for (const std::uint64_t birth : {20, 21, 22}) {
    expected +=
        disc_pixels(sim::Draws{sim::emitter_key(1, "emitter"), birth}.within({0.5F, 3}, sim::Stream::size));
  }
  EXPECT_NEAR(draw(world, 7.5) / expected, 1, 0.01);
}

TEST_P(Sprites, OnlyLiveOnesLightPixelsAsTheCountGrowsAndShrinks) {
  sim::World world = one_sprite(1);
  for (const std::int64_t count : {5, 1000, 33, 0, 7, 0}) {
    world.emitters[0].emission = sim::Burst{count};
    EXPECT_NEAR(draw(world), static_cast<double>(count) * disc_pixels(1),
                0.02 * static_cast<double>(count) * disc_pixels(1))
        << count;
    EXPECT_EQ(draw(world, 101), 0);
  }
}

TEST_P(Sprites, ReturnAfterAResizeToNothing) {
  draw(busy_world(), 1);
  const render::Image before = picture();
  const render::Size usual = std::exchange(size, {});
  draw(busy_world(), 1);
  size = usual;
  EXPECT_TRUE(std::isfinite(draw(busy_world(), 1)));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  EXPECT_GT(std::ranges::max(before.rgb), 100);
  EXPECT_EQ(picture().rgb, before.rgb);
}

TEST_P(Sprites, BloomSpreadsLightAndToneMappingKeepsTheBackground) {
  sim::World world = one_sprite(0.5F);
  world.emitters[0].brightness = {200, 200};
  const auto not_background = [](int red, int green, int blue) {
    return red != 51 || green != 102 || blue != 0;
  };
  film = {.bloom = 0, .background = {0.2F, 0.4F, 0}};
  draw(world);
  const int sharp = count_pixels(picture(), 0, 160, not_background);
  EXPECT_GT(sharp, 0.8 * disc_pixels(0.5));
  EXPECT_LT(sharp, 1.2 * disc_pixels(0.5));
  film.bloom = 0.3F;
  draw(world);
  EXPECT_GT(count_pixels(picture(), 0, 160, not_background), 10 * sharp);
}

}  // namespace
}  // namespace mote::test
