// Births on a mesh, evenly by area, or on the points of a cloud.
#pragma once

#include "sim/functors/shapes.h"
#include "sim/mesh/elements.h"
#include "sim/table.h"
#include "sim/tint.h"

namespace mote::sim {

struct MeshSampler {
  Table<MeshVertex> vertices;
  Table<MeshTriangle> triangles;
  float scale = 1;
  Vec3 offset;

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Spot spot = spot_of(draws);
    return {mad(spot.blend([](const MeshVertex& vertex) { return vertex.position; }), scale, offset),
            direction_of(spot.blend([](const MeshVertex& vertex) { return vertex.normal; }))};
  }

  [[nodiscard]] MOTE_HD Tint tint(const Draws& draws) const {
    return tint_of(spot_of(draws).blend([](const MeshVertex& vertex) { return srgb_of(vertex.tint); }));
  }

  static constexpr const char* kName = "mesh_sampler";
  static constexpr void describe(auto field) {
    field(&MeshSampler::vertices, Param{.key = "vertices"});
    field(&MeshSampler::triangles, Param{.key = "triangles"});
    field(&MeshSampler::scale, Param{.key = "scale"});
    field(&MeshSampler::offset, Param{.key = "offset"});
  }

 private:
  struct Spot {
    const MeshVertex &a, &b, &c;
    float towards_b, towards_c;

    template <class Part>
    [[nodiscard]] MOTE_HD Vec3 blend(Part part) const {
      return mad(part(b) - part(a), towards_b, mad(part(c) - part(a), towards_c, part(a)));
    }
  };

  [[nodiscard]] MOTE_HD Spot spot_of(const Draws& draws) const {
    if (triangles.count == 0) {
      const MeshVertex& point = vertices[draws.below(vertices.count, Stream::shape)];
      return {point, point, point, 0, 0};
    }
    const MeshTriangle& drawn = triangles[draws.below(triangles.count, Stream::shape)];
    const auto& corners =
        (draws.bits(Stream::shape, 1) < drawn.keep ? drawn : triangles[drawn.alias]).corners;
    // Two cuts part a unit length into three even shares.
    const float one = draws.unit(Stream::shape, 2);
    const float other = draws.unit(Stream::shape, 3);
    return {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]], lesser(one, other),
            fabsf(one - other)};
  }
};

}  // namespace mote::sim
