// Which points of a lattice a surface shuts in.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/mesh/facet.h"

namespace mote::sim {

// In cells. A crack this narrow, such as rounding leaves along a seam, counts as closed.
constexpr float kHairline = 1e-3F;

// For each point, 1 if a walk from the lattice's corner can reach it without touching a facet, and else 0.
// Unlike a count of crossings, this asks nothing of the facets' winding, and holds where parts overlap.
// The facets must keep a cell away from the lattice's sides.
std::vector<std::uint8_t> reached_from_outside(std::span<const Facet> facets, const Extent& extent);

}  // namespace mote::sim
