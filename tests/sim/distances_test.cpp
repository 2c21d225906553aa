// Distance fields against closed forms, and the table that picks by area.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numbers>

#include "tests/support/meshes.h"

namespace mote::test {
namespace {

using sim::Vec3;

float to_box(Vec3 point, Vec3 half) {
  const Vec3 out = Vec3{std::abs(point.x), std::abs(point.y), std::abs(point.z)} - half;
  return length(clamped(out, {}, {99, 99, 99})) + std::min(std::max({out.x, out.y, out.z}), 0.0F);
}

// Errors are in cells.
void expect_field(const Soup& soup, int resolution, const std::function<float(Vec3)>& truth,
                  float near_error = 0.01F) {
  const auto grid = sim::distances_to(soup.mesh(), resolution);
  const auto [low, high, columns, rows, layers] = grid->lattice;
  const float cell = (high.x - low.x) / static_cast<float>(columns - 1);
  ASSERT_EQ(std::max({columns, rows, layers}), resolution + 7);
  ASSERT_EQ(grid->values.size(), columns * rows * layers);
  for (int index = 0; index < columns * rows * layers; ++index) {
    const int row = index / columns;
    const int layer = row / rows;
    const Vec3 point = low + Vec3{static_cast<float>(index % columns), static_cast<float>(row % rows),
                                  static_cast<float>(layer)} *
                                 cell;
    const float expected = truth(point) / cell;
    ASSERT_NEAR(grid->values[index] / cell, expected,
                std::abs(expected) < 2.4F ? near_error : near_error + 0.4F)
        << point.x << " " << point.y << " " << point.z;
  }
}

TEST(Distances, MatchABoxWhoseFacesLieOnTheLattice) {
  Soup soup;
  soup.add_box({-2, -1, -1}, {4, 0, 0}, {0, 2, 0}, {0, 0, 2});
  for (const int resolution : {8, 32})
    expect_field(soup, resolution, [](Vec3 point) { return to_box(point, {2, 1, 1}); });
}

TEST(Distances, MatchATiltedBox) {
  const Vec3 u = sim::normalized({1, 2, 2});
  const Vec3 v = sim::normalized({2, 1, -2});
  const Vec3 w = cross(u, v);
  Soup soup;
  soup.add_box((u * 2 + v + w) * -1, u * 4, v * 2, w * 2);
  expect_field(soup, 36,
               [&](Vec3 point) { return to_box({dot(point, u), dot(point, v), dot(point, w)}, {2, 1, 1}); });
}

TEST(Distances, MatchASphereWithARoundedSeam) {
  const auto at = [](int ring, int step) {
    const float down = std::numbers::pi_v<float> * static_cast<float>(ring) / 60;
    const float round = std::numbers::pi_v<float> * static_cast<float>(step) / 60;
    return Vec3{std::sin(down) * std::cos(round), std::cos(down), std::sin(down) * std::sin(round)};
  };
  Soup soup;
  for (int ring = 0; ring < 60; ++ring) {
    for (int step = 0; step < 120; ++step) {
      soup.add(at(ring, step), at(ring + 1, step), at(ring + 1, step + 1));
      soup.add(at(ring, step), at(ring + 1, step + 1), at(ring, step + 1));
    }
  }
  expect_field(soup, 32, [](Vec3 point) { return length(point) - 1; }, 0.02F);
}

TEST(Distances, ArePositiveOnBothSidesOfASheet) {
  const Vec3 u = sim::normalized({1, 2, 2});
  const Vec3 v = sim::normalized({2, 1, -2});
  Soup soup;
  soup.add_quad((u + v) * -1, u * 2, v * 2);
  expect_field(soup, 24, [&](Vec3 point) {
    return to_box({dot(point, u), dot(point, v), dot(point, cross(u, v))}, {1, 1, 0});
  });
}

TEST(Distances, IgnoreFacesThatAreBuried) {
  Soup soup;
  soup.add_box({-2, -1, -1}, {2.53F, 0, 0}, {0, 2, 0}, {0, 0, 2});
  soup.add_box({-0.5F, -1, -1}, {2.5F, 0, 0}, {0, 2, 0}, {0, 0, 2});
  expect_field(soup, 32, [](Vec3 point) { return to_box(point, {2, 1, 1}); }, 1.01F);
}

TEST(Distances, AreKeptWithTheMeshAndReachASinglePoint) {
  const auto point = std::make_shared<const sim::Mesh>(sim::make_mesh({{{5, 5, 5}, {}}}, {}));
  const auto coarse = sim::distances_to(point, 8);
  EXPECT_NE(sim::distances_to(point, 9), coarse);
  EXPECT_EQ(sim::distances_to(point, 8), coarse);
  EXPECT_NEAR(coarse->values.front() / length(coarse->lattice.low - point->low), 1, 0.01);
}

TEST(MeshAreas, OneLargeTriangleAndManySmallOnesArePickedByArea) {
  Soup soup;
  soup.add({}, {10, 0, 0}, {0, 10, 0});
  for (int size = 1; size <= 1000; ++size) soup.add({}, {static_cast<float>(size) * 1e-4F, 0, 0}, {0, 1, 0});
  const auto mesh = soup.mesh();
  std::vector<double> chances(1001);
  for (std::size_t index = 0; index < chances.size(); ++index) {
    const sim::MeshTriangle& triangle = mesh->triangles[index];
    chances[index] += triangle.keep * 0x1p-32 / 1001;
    chances[triangle.alias] += (1 - triangle.keep * 0x1p-32) / 1001;
  }
  for (std::size_t index = 0; index < chances.size(); ++index) {
    EXPECT_NEAR(chances[index] * 75.025 / sim::area_of(mesh->vertices, mesh->triangles[index]), 1, 1e-5);
  }
}

}  // namespace
}  // namespace mote::test
