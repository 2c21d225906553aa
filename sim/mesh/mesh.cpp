#include "sim/mesh/mesh.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace mote::sim {
namespace {

// Vose's way to build the table: each triangle below the mean area is topped up from one above it.
void pair_by_area(const std::vector<MeshVertex>& vertices, std::vector<MeshTriangle>& triangles) {
  std::vector<double> shares;
  shares.reserve(triangles.size());
  for (const MeshTriangle& triangle : triangles) shares.push_back(area_of(vertices, triangle));
  const double mean = std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(shares.size());

  std::vector<std::uint32_t> small;
  std::vector<std::uint32_t> large;
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    triangles[index].keep = std::numeric_limits<std::uint32_t>::max();
    triangles[index].alias = index;
    shares[index] /= mean;
    (shares[index] < 1 ? small : large).push_back(index);
  }
  while (!small.empty() && !large.empty()) {
    const std::uint32_t taker = small.back();
    const std::uint32_t giver = large.back();
    small.pop_back();
    triangles[taker].keep = static_cast<std::uint32_t>(shares[taker] * 0x1p32);
    triangles[taker].alias = giver;
    shares[giver] -= 1 - shares[taker];
    if (shares[giver] < 1) {
      large.pop_back();
      small.push_back(giver);
    }
  }
}

}  // namespace

std::array<double, 3> area_vector(Vec3 a, Vec3 b, Vec3 c) {
  const auto from_a = [&](Vec3 to) {
    return std::array{double{to.x} - a.x, double{to.y} - a.y, double{to.z} - a.z};
  };
  const auto [ux, uy, uz] = from_a(b);
  const auto [vx, vy, vz] = from_a(c);
  return {(uy * vz - uz * vy) / 2, (uz * vx - ux * vz) / 2, (ux * vy - uy * vx) / 2};
}

double area_of(const std::vector<MeshVertex>& vertices, const MeshTriangle& triangle) {
  const auto [a, b, c] = triangle.corners;
  const auto [x, y, z] = area_vector(vertices[a].position, vertices[b].position, vertices[c].position);
  return std::hypot(x, y, z);
}

Mesh make_mesh(std::vector<MeshVertex> vertices, std::vector<MeshTriangle> triangles) {
  Mesh mesh;
  mesh.low = mesh.high = vertices.front().position;
  for (const MeshVertex& vertex : vertices) {
    const auto [x, y, z] = vertex.position;
    mesh.low = {lesser(x, mesh.low.x), lesser(y, mesh.low.y), lesser(z, mesh.low.z)};
    mesh.high = {greater(x, mesh.high.x), greater(y, mesh.high.y), greater(z, mesh.high.z)};
  }
  if (!triangles.empty()) pair_by_area(vertices, triangles);
  mesh.vertices = std::move(vertices);
  mesh.triangles = std::move(triangles);
  return mesh;
}

}  // namespace mote::sim
