// Meshes that need no file.
#pragma once

#include "sim/file.h"
#include "sim/mesh/mesh.h"

namespace mote::test {

// Its triangles share no vertices, as in an STL file.
class Soup {
 public:
  void add(sim::Vec3 a, sim::Vec3 b, sim::Vec3 c) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const sim::Vec3 corner : {a, b, c}) vertices_.push_back({corner, {}});
    triangles_.push_back({{first, first + 1, first + 2}});
  }

  // The two halves are wound against each other.
  void add_quad(sim::Vec3 corner, sim::Vec3 u, sim::Vec3 v) {
    add(corner, corner + u, corner + u + v);
    add(corner, corner + v, corner + u + v);
  }

  void add_box(sim::Vec3 corner, sim::Vec3 u, sim::Vec3 v, sim::Vec3 w) {
    for (const auto& [a, b, c] : {std::array{u, v, w}, {v, w, u}, {w, u, v}}) {
      add_quad(corner, a, b);
      add_quad(corner + c, a, b);
    }
  }

  [[nodiscard]] std::shared_ptr<const sim::Mesh> mesh() const {
    return std::make_shared<sim::Mesh>(sim::make_mesh(vertices_, triangles_));
  }

 private:
  std::vector<sim::MeshVertex> vertices_;
  std::vector<sim::MeshTriangle> triangles_;
};

// Centred on the origin.
inline sim::File<sim::Mesh> box_mesh(sim::Vec3 size) {
  Soup soup;
  soup.add_box(size * -0.5F, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z});
  return {"box.obj", soup.mesh()};
}

}  // namespace mote::test
