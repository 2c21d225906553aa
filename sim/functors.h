// The closed lists of functors. A new force, collider or shape is one header and one entry here.
#pragma once

#include <cstddef>
#include <variant>

#include "sim/functors/drag.h"
#include "sim/functors/gravity.h"
#include "sim/functors/plane.h"
#include "sim/functors/shapes.h"

namespace mote::sim {

// A force that is the same everywhere has `void operator()(Pull&)`, and is applied once a launch. One that
// varies has `Vec3 operator()(const Motion&)`, which gives an acceleration and is applied once a step.
using Force = std::variant<Gravity, Drag>;

// A collider has distance(), normal_at(), surface_near(), restitution and friction.
using Collider = std::variant<Plane>;

// The first is the default.
using Shape = std::variant<PointShape, SphereShape, BoxShape, DiscShape, LineShape>;

// These travel in the kernel's parameters, which hold 4 KiB on every supported card.
constexpr std::size_t kMaxForces = 16;
constexpr std::size_t kMaxColliders = 16;

}  // namespace mote::sim
