#pragma once

#include "sim/lattice.h"
#include "sim/motion.h"
#include "sim/table.h"

namespace mote::sim {

// Accelerations on a lattice, blended between its points.
struct GridForce {
  Table<Vec3> vectors;
  Lattice lattice;  // in the scene's coordinates
  float strength = 0;
  bool tile = false;

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 at = lattice.within(motion.position);
    const Vec3 tiles{floorf(at.x), floorf(at.y), floorf(at.z)};
    const Vec3 within = mad(tiles, tile ? -1 : 0, at);
    const bool inside = taxicab_length(within - clamped(within, {}, {1, 1, 1})) == 0;
    return lattice.cell_at(within).blend(vectors.data()) * (inside ? strength : 0);
  }

  bool operator==(const GridForce&) const = default;
  static constexpr const char* kName = "grid_force";
  static constexpr void describe(auto field) {
    field(&GridForce::vectors, Param{.key = "vectors"});
    field(&GridForce::lattice, Param{.key = "lattice"});
    field(&GridForce::strength, Param{.key = "strength"});
    field(&GridForce::tile, Param{.key = "tile"});
  }
};

}  // namespace mote::sim
