// Trails: where they run, how they fade, and that they depend on the time alone.
#include "tests/support/looking.h"

namespace mote::test {
namespace {

using sim::Emitter;
using sim::World;

class Trails : public Looking {};
MOTE_ON_BOTH_BACKENDS(Trails);

Emitter trailing(Emitter emitter, float seconds, std::int64_t segments = 12) {
  emitter.trail = seconds;
  emitter.trail_segments = segments;
  return emitter;
}

TEST_P(Trails, FadeAlongTheirLengthAndHaveTheirWidth) {
  Emitter emitter = trailing(lone("a", 1, {-5, 0, 0}, {}, {4, 0, 0}), 1.5F);
  emitter.trail_width = 0.5F;
  const double light = draw(world_of({emitter}), 2.1);  // the particle is at x = 3.4
  EXPECT_NEAR(at({0.4F, 0, 0}).red / at({1.9F, 0, 0}).red, std::pow(0.5 / 0.75, 2), 0.03);
  EXPECT_EQ(at({-2.8F, 0, 0}).red + at({1, 0.3F, 0}).red, 0);
  EXPECT_NEAR((light - disc_pixels(1)) / std::pow(pixels_per_metre(), 2), 6 * 0.5 / 3, 0.03);
}

TEST_P(Trails, TurnAtTheVeryCornerOfABounce) {
  // It meets the floor at the origin after 0.8 s, between the samples at 0.5 s and 1 s.
  const Emitter emitter = trailing(lone("a", 0.3F, {-2.4F, 2.4F, 0}, {}, {3, -3, 0}), 4, 8);
  draw(world_of({emitter}, {wall({}, {0, 1, 0}, 1)}), 1.6);
  for (const float x : {-2.0F, -0.5F, -0.1F, 0.1F, 0.3F, 2.0F})
    EXPECT_GT(at({x, std::abs(x), 0}).red, 0.3) << x;
  EXPECT_EQ(at({0, 0.7F, 0}).red + at({0, -0.4F, 0}).red, 0);
}

TEST_P(Trails, FollowACurve) {
  World world = world_of({trailing(lone("a", 0.3F, {-3, -2, 0}, {}, {4, 8, 0}), 4, 20)});
  world.forces = {sim::Gravity{}};
  draw(world, 1.7);
  for (int tenth = 2; tenth < 17; ++tenth) {
    const float seconds = 0.1F * static_cast<float>(tenth);
    EXPECT_GT(at({4 * seconds - 3, (8 - 4.905F * seconds) * seconds - 2, 0}).red, 0.3) << seconds;
  }
}

TEST_P(Trails, StartAtTheBirthAndNeverJoinASlotsNextParticle) {
  // Each crosses the picture on a line of its own, and its slot is taken at once by the next.
  Emitter emitter = trailing(lone("a", 0.3F, {-2, 0, 0}, {}, {4, 0, 0}), 1, 4);
  emitter.emission = sim::Rate{1};
  emitter.lifetime = {1, 1};
  emitter.start = 0.1;
  for (const double age : {0.1, 0.15, 0.3, 0.65}) {
    draw(world_of({emitter}), 5.1 + age);
    EXPECT_GT(at({-1.9F, 0, 0}).red, 0.1) << age;
    EXPECT_EQ(at({-2.2F, 0, 0}).red + at({static_cast<float>(4 * age) - 1.6F, 0, 0}).red, 0) << age;
  }
}

TEST_P(Trails, CoverWhatIsBehindThemIfTheyBlendByAlpha) {
  Emitter emitter = trailing(lone("a", 1, {-2, 0, 0}, kRed, {4, 0, 0}), 2);
  emitter.blend = sim::Blend::alpha;
  draw(world_of({lone("other", 1, {0, 2, 0}, kGreen), emitter}), 1);
  EXPECT_NEAR(at({}).alpha, 0.75 * 0.75, 0.03);
  EXPECT_FLOAT_EQ(at({}).red, at({}).alpha);
}

World fireworks() {
  World world = busy_world(40);
  world.emitters[0] = trailing(world.emitters[0], 0.7F);
  Emitter& sparks =
      world.emitters.emplace_back(trailing(lone("sparks", 0.05F, {}, kGreen, {0, 2, 0}), 0.3F, 7));
  sparks.emission = sim::Children{3, "jet"};
  sparks.lifetime = {0.5F, 1};
  sparks.spread = 180;
  world.forces.emplace_back(sim::CurlNoise{});
  return world;
}

TEST_P(Trails, AreTheSameHoweverATimeIsReachedAndStopOnPause) {
  const World world = fireworks();
  for (const double frames_per_second : {60.0, 23.0}) {
    const double end = 2 + 30 / frames_per_second;
    for (int frame = 0; frame <= 30; ++frame) draw(world, 2 + frame / frames_per_second);
    const std::vector<Pixel> played = pixels();
    EXPECT_GT(total(&Pixel::green), 1.05 * total(&Pixel::red));
    for (const double detour : {end, end, end + 0.1, end - 0.3, 500.0, 0.0}) {
      draw(world, detour);
      draw(world, end);
      EXPECT_TRUE(pixels() == played) << "by way of " << detour;
    }
  }
}

TEST_P(Trails, FollowAnEditWhilePaused) {
  World world = fireworks();
  draw(world, 3);
  world.seed = 2;
  draw(world, 3);
  const std::vector<Pixel> edited = pixels();
  draw(world, 100);
  draw(world, 3);
  EXPECT_TRUE(pixels() == edited);
}

TEST_P(Trails, TakeMemoryOnlyForTheEmittersThatHaveThem) {
  World world = world_of({lone("a", 1), lone("b", 1)});
  world.emitters[0].emission = sim::Burst{320};
  world.emitters[1].emission = sim::Burst{32};
  draw(world);
  EXPECT_EQ(stage->particle_bytes(), 352 * sim::kBytesPerSlot);
  world.emitters[1].trail = 0.1F;
  draw(world);
  EXPECT_EQ(stage->particle_bytes(), (352 + 7 * 32) * sim::kBytesPerSlot);
}

}  // namespace
}  // namespace mote::test
