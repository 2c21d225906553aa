// Spheres and visible colliders, and what they hide.
#include <bit>

#include "tests/support/looking.h"

namespace mote::test {
namespace {

using sim::Emitter;
using sim::World;

class SolidLooks : public Looking {};
MOTE_ON_BOTH_BACKENDS(SolidLooks);

Emitter drawn_as(sim::Draw draw, Emitter emitter) {
  emitter.draw = draw;
  return emitter;
}

Emitter ball(const char* name, float diameter, sim::Vec3 position = {}, sim::Color color = {}) {
  return drawn_as(sim::Draw::spheres, lone(name, diameter, position, color));
}

template <class Form>
Form shown(Form form, sim::Vec3 position = {}) {
  form.visible = true;
  form.color = {0, 0, 0.8F};
  form.position = position;
  return form;
}

sim::BoxCollider box(sim::Vec3 size, bool container = false) {
  sim::BoxCollider collider;
  collider.size = size;
  collider.container = container;
  return collider;
}

// An octahedron, 2 m from corner to corner.
sim::MeshCollider gem(bool inside_out, bool container) {
  std::vector<sim::MeshVertex> vertices;
  for (const sim::Vec3 axis : {sim::Vec3{1, 0, 0}, sim::Vec3{0, 1, 0}, sim::Vec3{0, 0, 1}})
    vertices.insert(vertices.end(), {{axis, {}}, {axis * -1, {}}});
  std::vector<sim::MeshTriangle> triangles;
  for (std::uint32_t face = 0; face < 8; ++face) {
    auto& corners = triangles.emplace_back().corners = {face & 1U, 2 + (face >> 1U & 1U), 4 + (face >> 2U)};
    if ((std::popcount(face) % 2 == 1) != inside_out) std::swap(corners[0], corners[1]);
  }
  sim::MeshCollider collider;
  collider.file = {"gem.obj", std::make_shared<const sim::Mesh>(sim::make_mesh(vertices, triangles))};
  collider.resolution = 16;
  collider.fit = 4;
  collider.container = container;
  return collider;
}

TEST_P(SolidLooks, SpheresAreOpaqueRoundAndLitFromAbove) {
  Emitter emitter = ball("a", 2);
  emitter.opacity = 0.1F;
  draw(world_of({emitter}));
  EXPECT_NEAR(total(&Pixel::alpha) / disc_pixels(2 / std::sqrt(0.99)), 1, 0.025);
  EXPECT_EQ(at({}).alpha, 1);
  EXPECT_GT(at({0, 0.7F, 0}).red, 3 * at({0, -0.7F, 0}).red);
  EXPECT_GT(std::ranges::count_if(pixels(), [](Pixel pixel) { return pixel.alpha > 0 && pixel.alpha < 1; }),
            40)
      << "the outline is not smooth";
}

TEST_P(SolidLooks, SpheresMeetWhereTheirSurfacesDo) {
  // The small one's centre is further away, and yet it stands out of the large one's side.
  draw(world_of({ball("large", 4, {}, kRed), ball("small", 2, {2, 0, -0.1F}, kGreen)}));
  EXPECT_GT(at({1.1F, 0, 0}).red, 2 * at({1.1F, 0, 0}).green);
  EXPECT_GT(at({1.97F, 0, 0}).green, 2 * at({1.97F, 0, 0}).red);
}

TEST_P(SolidLooks, CollidersAreSeenOnlyIfVisibleAndMoveWithTheirKeys) {
  sim::BoxCollider slab = box({2, 1, 0.001F});
  draw(world_of({}, {slab}));
  EXPECT_EQ(total(&Pixel::alpha), 0);
  slab = shown(slab);
  slab.position = {{0, 2}, {{}, {4, 0, 0}}};
  slab.rotation = {{0, 2}, {{}, {0, 0, 90}}};
  draw(world_of({}, {slab}), 1);
  EXPECT_NEAR(total(&Pixel::alpha) / std::pow(pixels_per_metre(), 2), 2, 0.03);
  EXPECT_GT(at({2.6F, 0.6F, 0}).blue, 0.1);
  EXPECT_EQ(at({2.6F, -0.6F, 0}).alpha, 0);
}

TEST_P(SolidLooks, HideWhatIsBehindThemAndNotWhatIsInFront) {
  sim::SphereCollider sphere;
  sphere.radius = 1.5F;
  sim::PlaneCollider backdrop = wall({}, {0, 0, 1});
  backdrop.emitters.items = {"front"};
  const std::vector<World> solids{world_of({}, {shown(box({3, 3, 1}))}), world_of({}, {shown(sphere)}),
                                  world_of({}, {shown(gem(false, false))}), world_of({}, {shown(backdrop)}),
                                  world_of({ball("ball", 3, {}, kBlue)})};
  for (const sim::Draw kind : {sim::Draw::sprites, sim::Draw::points, sim::Draw::spheres}) {
    Emitter front = drawn_as(kind, lone("front", 0.3F, {0, 0, 3}, kGreen));
    Emitter behind = drawn_as(kind, lone("behind", 0.3F, {0, 0, -3}, kRed, {0.2F, 0, 0}));
    behind.trail = kind == sim::Draw::points ? 0 : 1;
    draw(world_of({front}), 1);
    const double green = total(&Pixel::green);
    for (std::size_t index = 0; index < solids.size(); ++index) {
      World world = solids[index];
      const double glints = draw(world, 1);
      world.emitters.push_back(behind);
      EXPECT_NEAR(draw(world, 1), glints, 0.05)
          << names_of(kind)[static_cast<int>(kind)] << " behind " << index;
      world.emitters.push_back(front);
      draw(world, 1);
      EXPECT_GT(total(&Pixel::green) - total(&Pixel::red), 0.8 * green) << index;
    }
  }
}

TEST_P(SolidLooks, ContainersShowTheirFarWallsAndWhatIsInside) {
  sim::SphereCollider bowl;
  bowl.radius = 2;
  bowl.container = true;
  const std::vector<sim::Collider> containers{shown(box({3, 3, 3}, true)), shown(bowl),
                                              shown(gem(false, true)), shown(gem(true, true))};
  for (const sim::Collider& container : containers) {
    const double glints = draw(world_of({}, {container}));
    EXPECT_EQ(at({}).alpha, 1);
    EXPECT_NEAR((draw(world_of({lone("a", 0.3F, {}, kRed)}, {container})) - glints) / disc_pixels(0.3), 1,
                0.05);
  }
}

TEST_P(SolidLooks, PointsThatLieOnAVisibleSolidAreSeen) {
  camera.pitch = 20;
  Emitter dust = drawn_as(sim::Draw::points, lone("dust", 0.01F, {0, 0.0001F, 0}, kRed));
  dust.emission = sim::Burst{2000};
  dust.shape = sim::BoxShape{{3, 0, 3}};
  const double alone = draw(world_of({dust}));
  const sim::BoxCollider table = shown(box({5, 1, 5}), {0, -0.5F, 0});
  const double glints = draw(world_of({}, {table}));
  EXPECT_NEAR((draw(world_of({dust}, {table})) - glints) / alone, 1, 0.01);
}

TEST_P(SolidLooks, AFloorFadesOutAndIsNotSeenFromBelow) {
  const World world = world_of({}, {shown(wall())});
  camera.pitch = 12;
  draw(world);
  EXPECT_EQ(at({}).alpha, 1);
  EXPECT_GT(at({0, 0, -10}).alpha, 0);
  EXPECT_LT(at({0, 0, -30}).alpha, 0.05);
  camera.pitch = -12;
  draw(world);
  EXPECT_EQ(total(&Pixel::alpha), 0);
}

}  // namespace
}  // namespace mote::test
