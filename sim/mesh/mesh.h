// A triangle mesh or a point cloud, ready to emit from and to collide with.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/lattice.h"
#include "sim/mesh/elements.h"

namespace mote::sim {

// Takes a mesh's own coordinates to the scene's.
struct Fit {
  float scale = 1;
  Vec3 offset;  // added after scaling
};

struct Distances : Grid<float> {
  // Whether what the mesh encloses spans most of it. A bowl, or an open room with closed things in it, has no
  // inside to keep particles in. Its walls hold them all the same.
  bool is_closed = false;
};

struct Mesh {
  std::vector<MeshVertex> vertices;
  std::vector<MeshTriangle> triangles;  // none in a point cloud
  bool has_colors = false;
  Vec3 low;  // the corners of the box round it
  Vec3 high;
  // What distances_to() gave of late, by resolution. So one thread at a time may ask about a mesh.
  mutable std::vector<std::pair<int, std::shared_ptr<const Distances>>> recent_distances{};

  // Centres the mesh and makes its longest side `size` long. A size of 0 leaves it as it is.
  [[nodiscard]] Fit fitted(float size) const {
    const Vec3 sides = high - low;
    const float longest = greater(sides.x, greater(sides.y, sides.z));
    if (size == 0) return {};
    const float scale = longest > 0 ? size / longest : 1;
    return {scale, (low + high) * (-scale / 2)};
  }
};

// Adds the box, and the table that picks triangles by area. There must be a vertex, and triangles (if there
// are any) must have some area between them.
Mesh make_mesh(std::vector<MeshVertex> vertices, std::vector<MeshTriangle> triangles);

// At right angles to the triangle, and as long as its area.
std::array<double, 3> area_vector(Vec3 a, Vec3 b, Vec3 c);
double area_of(const std::vector<MeshVertex>& vertices, const MeshTriangle& triangle);

// The distance to the nearest triangle, in the mesh's own coordinates, and negative inside what it encloses.
// The cells are cubes, `resolution` of them along the mesh's longest side and three more all round it.
std::shared_ptr<const Distances> distances_to(const std::shared_ptr<const Mesh>& mesh, int resolution);

}  // namespace mote::sim
