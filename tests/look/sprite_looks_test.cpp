// Tints, textures, stretching and blending, judged by their pixels.
#include <gmock/gmock.h>

#include "sim/keyed.h"
#include "tests/support/looking.h"

namespace mote::test {
namespace {

using sim::Emitter;
using sim::World;

class SpriteLooks : public Looking {};
MOTE_ON_BOTH_BACKENDS(SpriteLooks);

Emitter blended(Emitter emitter, float opacity = 1) {
  emitter.blend = sim::Blend::alpha;
  emitter.opacity = opacity;
  return emitter;
}

Emitter textured(Emitter emitter, sim::Texture texture) {
  emitter.texture = {"picture.png", std::make_shared<const sim::Texture>(std::move(texture))};
  return emitter;
}

// Red and green above. Blue below, beside a white that is not to be seen.
sim::Texture quarters() { return {2, 2, {0xff0000ffU, 0xff00ff00U, 0xffff0000U, 0x00ffffffU}}; }

TEST_P(SpriteLooks, TakeTheirTintAndTheColourOfTheirSpeed) {
  for (const sim::Blend blend : {sim::Blend::add, sim::Blend::alpha}) {
    Emitter emitter = lone("a", 1, {}, {}, {5, 0, 0});
    emitter.blend = blend;
    const double white = draw(world_of({emitter}));
    emitter.palette.items = {{1, 0.5F, 1}};
    emitter.color_by_speed = {{0, 1}, {{1, 1, 0}, {0, 1, 1}}};
    emitter.speed_range = {4, 8};
    EXPECT_NEAR(draw(world_of({emitter})) / white, sim::srgb_to_linear(0.75F), 0.01);
    EXPECT_NEAR(total(&Pixel::green) / white, sim::srgb_to_linear(0.5F), 0.01);
    EXPECT_NEAR(total(&Pixel::blue) / white, sim::srgb_to_linear(0.25F), 0.01);
  }
}

TEST_P(SpriteLooks, ShowATextureUprightAndTurnIt) {
  Emitter emitter = textured(lone("a", 4), quarters());
  draw(world_of({emitter}));
  EXPECT_EQ(at({-1.5F, 1.5F, 0}), (Pixel{1, 0, 0, 0}));
  EXPECT_EQ(at({1.5F, 1.5F, 0}), (Pixel{0, 1, 0, 0}));
  EXPECT_EQ(at({1.5F, -1.5F, 0}), (Pixel{0, 0, 0, 0}));
  EXPECT_EQ(at({0, -1.5F, 0}).red, 0) << "the colour of a transparent pixel bleeds";
  emitter.angle = {30, 30};
  emitter.spin = {20, 20};
  draw(world_of({emitter}), 3);
  EXPECT_EQ(at({-1.5F, -1.5F, 0}), (Pixel{1, 0, 0, 0}));
}

TEST_P(SpriteLooks, KeepEachTextureAndItsShapeWhenSortedTogether) {
  const sim::Texture wide{8, 2, std::vector<sim::Tint>(16, 0xffff0000U)};
  draw(world_of(
      {blended(textured(lone("a", 3, {-2, 0, 0}), quarters())), textured(lone("b", 3, {2, 0, 0}), wide)}));
  EXPECT_EQ(at({-3.3F, 1.3F, 0}), (Pixel{1, 0, 0, 1}));
  EXPECT_EQ(at({3.3F, 0.2F, 0}), (Pixel{0, 0, 1, 0}));
  EXPECT_EQ(at({3.3F, 0.6F, 0}), (Pixel{0, 0, 0, 0}));
}

TEST_P(SpriteLooks, PuffsAreSoftAndDiffer) {
  Emitter emitter = blended(lone("a", 5));
  emitter.sprite = sim::Sprite::puff;
  draw(world_of({emitter}));
  EXPECT_THAT(total(&Pixel::alpha) / disc_pixels(5), testing::AllOf(testing::Gt(0.1), testing::Lt(0.6)));
  EXPECT_LT(at({2.45F, 0, 0}).alpha, 0.01);
  const std::vector<Pixel> first = pixels();
  emitter.name = "b";
  draw(world_of({emitter}));
  EXPECT_NE(pixels(), first);
}

TEST_P(SpriteLooks, StretchBackAlongTheirWayWithTheSameLight) {
  const Emitter disc = lone("a", 0.6F, {-4, -3, 0}, {}, {4, 3, 0});
  for (Emitter emitter : {disc, textured(disc, {1, 1, {sim::kWhite}})}) {
    const double still = draw(world_of({emitter}), 1);
    const auto expect_streak = [&] {
      EXPECT_NEAR(draw(world_of({emitter}), 1) / still, 1, 0.05);
      EXPECT_GT(at({-1.6F, -1.2F, 0}).red, 0.05);
      EXPECT_EQ(at({-2.6F, -1.95F, 0}).red + at({0.6F, 0.45F, 0}).red + at({-1.6F, 0, 0}).red, 0);
    };
    emitter.stretch = 0.5F;
    expect_streak();
    emitter.stretch = 0;
    emitter.angle = {-53, -53};  // the shutter does not turn a texture to face its way
    camera.shutter = 0.5F;
    expect_streak();
    camera.shutter = 0;
  }
}

TEST_P(SpriteLooks, StretchNoFurtherBackThanTheirBirth) {
  Emitter emitter = lone("a", 0.4F, {}, {}, {10, 0, 0});
  emitter.stretch = 1;
  draw(world_of({emitter}), 0.2);
  EXPECT_GT(at({0.3F, 0, 0}).red, 0);
  EXPECT_EQ(at({-0.4F, 0, 0}).red, 0);
}

TEST_P(SpriteLooks, TheNearerCoversTheFurtherFromEitherSideAcrossEmitters) {
  const World world = world_of({blended(lone("a", 4, {0, 0, 1}, kRed), 0.75F), lone("b", 4, {}, kGreen),
                                blended(lone("c", 4, {0, 0, -1}, kBlue), 0.5F)});
  draw(world);
  EXPECT_NEAR(at({}).red, 0.75, 0.01);
  EXPECT_NEAR(at({}).green, 3 * 0.25, 0.02);
  EXPECT_NEAR(at({}).blue, 0.5 * 0.25, 0.01);
  EXPECT_NEAR(at({}).alpha, 1 - 0.25 * 0.5, 0.01);
  camera.yaw = 180;
  draw(world);
  EXPECT_NEAR(at({}).red, 0.75 * 0.5, 0.01);
  EXPECT_NEAR(at({}).green, 3 * 0.5, 0.02);
  EXPECT_NEAR(at({}).blue, 0.5, 0.01);
}

TEST_P(SpriteLooks, AreSortedWithinAnEmitterWhicheverWayItsRingRuns) {
  // A stream along the line of sight, red when young and blue when old.
  Emitter emitter = blended(lone("a", 3, {0, 0, -2}, {}, {0, 0, 4}));
  emitter.emission = sim::Rate{50};
  emitter.lifetime = {1, 1};
  emitter.color_over_life = {{0.4F, 0.6F}, {kRed, kBlue}};
  for (const double seconds : {1.0, 1.3, 1.77}) {
    camera.yaw = 0;
    draw(world_of({emitter}), seconds);
    EXPECT_GT(at({}).blue, 0.99) << seconds;
    camera.yaw = 180;
    draw(world_of({emitter}), seconds);
    EXPECT_GT(at({}).red, 0.99) << seconds;
  }
}

TEST_P(SpriteLooks, SortingChangesNoAddedLight) {
  World world = busy_world();
  world.emitters[0].size = {0.1F, 0.4F};
  world.emitters[0].palette.items = {kRed, kGreen};
  Emitter points = lone("points", 0.1F, {-2, 0, 0}, kBlue);
  points.draw = sim::Draw::points;
  world.emitters.push_back(points);
  const double red = draw(world, 3.3);
  const double blue = total(&Pixel::blue);
  world.emitters.insert(world.emitters.begin(), blended(lone("unseen", 1), 0));
  EXPECT_NEAR(draw(world, 3.3) / red, 1, 0.01);  // sorted sprites are quads, and the others GL points
  EXPECT_NEAR(total(&Pixel::blue) / blue, 1, 0.002);
  EXPECT_EQ(total(&Pixel::alpha), 0);
}

std::vector<Emitter> every_look(const Emitter& plain) {
  std::vector<Emitter> looks{plain, blended(plain), textured(plain, quarters()), plain, plain, plain};
  looks[3].sprite = sim::Sprite::puff;
  looks[4].draw = sim::Draw::spheres;
  looks[5].draw = sim::Draw::points;
  return looks;
}

TEST_P(SpriteLooks, ASizeCurveThroughZeroRecovers) {
  Emitter plain = lone("a", 1);
  plain.size_over_life = {{0.1F, 0.4F, 0.6F, 0.9F}, {1, 0, 0, 1}};
  for (const Emitter& emitter : every_look(plain)) {
    const double before = draw(world_of({emitter}), 5);
    EXPECT_GT(before, 1);
    EXPECT_EQ(draw(world_of({emitter}), 50), 0);
    EXPECT_NEAR(draw(world_of({emitter}), 95) / before, 1, 0.01);
  }
}

TEST_P(SpriteLooks, NoNanReachesTheBloom) {
  const sim::Vec3 eye{0, 0, camera.distance};
  Emitter glaring = lone("glaring", 1e4F, {0, 0, -6000});
  glaring.brightness = {1e6F, 1e6F};
  const std::vector<Emitter> awkward{lone("still", 1),
                                     lone("no size", 0, {}, {}, {1, 0, 0}),
                                     lone("at the eye", 1, eye),
                                     lone("to the eye", 1, {}, {}, eye),
                                     lone("from the eye", 1, eye, {}, eye * -1),
                                     lone("fast", 1, {}, {}, {1e6F, 0, 0}),
                                     glaring};
  for (std::size_t look = 0; look < every_look({}).size(); ++look) {
    World world;
    for (const Emitter& plain : awkward) {
      Emitter& emitter = world.emitters.emplace_back(every_look(plain)[look]);
      emitter.stretch = emitter.draw == sim::Draw::spheres ? 0 : 2;
      emitter.trail = is_points(emitter) ? 0 : 2;
    }
    for (const double seconds : {0.0, 0.5, 1.0, 1.01}) {
      EXPECT_GT(draw(world, seconds), 0);
      EXPECT_TRUE(is_finite()) << "look " << look << " at " << seconds;
    }
  }
}

TEST(Turntable, AddsToAnAnimatedYawAtAnyTime) {
  sim::Keyed<render::Camera> camera;
  camera.turntable = 10;
  camera.animations["yaw"] = sim::Animated<float>({0, 10}, {0, 720});
  EXPECT_FLOAT_EQ(camera.at(5).yaw, 360 + 50);
  EXPECT_NEAR(camera.at(36e6 + 0.25).yaw, 720 + 2.5, 1e-3);
  sim::Validator validator;
  validator.check(camera);
  EXPECT_THAT(validator.problems(), testing::IsEmpty());
}

TEST(LookRules, RefuseWhatCannotBeDrawnAndCountItsMemory) {
  const auto problem = [](const Emitter& emitter, double bytes = 1e12) {
    sim::Validator validator;
    validator.check(world_of({emitter}));
    validator.check_together(world_of({emitter}), {.bytes = bytes});
    return validator.problems().empty() ? ""
                                        : validator.problems()[0].key + ": " + validator.problems()[0].reason;
  };
  Emitter emitter = lone("a", 1);
  emitter.emission = sim::Burst{1000};
  EXPECT_EQ(problem(emitter, 33e3), "");
  EXPECT_THAT(problem(blended(emitter), 33e3), testing::HasSubstr("is available"));
  emitter.trail = 1;
  EXPECT_THAT(problem(emitter, 14 * 32e3 - 1), testing::HasSubstr("is available"));
  EXPECT_EQ(problem(emitter, 14 * 32e3), "");
  emitter.emission = sim::Burst{40'000'000};
  EXPECT_THAT(problem(emitter), testing::StartsWith("emitter[0].trail: an emitter's trails may"));
  emitter.draw = sim::Draw::points;
  EXPECT_THAT(problem(emitter), testing::StartsWith("emitter[0].trail: points have no trails"));
  emitter.trail = 0;
  EXPECT_THAT(problem(blended(emitter)), testing::StartsWith("emitter[0].blend: it is only for sprites"));
  emitter.draw = sim::Draw::sprites;
  EXPECT_THAT(problem(blended(emitter)), testing::StartsWith("emitter[0].blend: with alpha blending"));
}

}  // namespace
}  // namespace mote::test
