// The closed lists of functors. A new force, shape or collider's form is one header and one entry here.
#pragma once

#include <variant>

#include "sim/functors/attractor.h"
#include "sim/functors/curl_noise.h"
#include "sim/functors/drag.h"
#include "sim/functors/flows.h"
#include "sim/functors/geometry.h"
#include "sim/functors/gravity.h"
#include "sim/functors/grid_force.h"
#include "sim/functors/own_functor.h"
#include "sim/functors/shapes.h"
#include "sim/functors/vortex.h"
#include "sim/functors/wind.h"

namespace mote::sim {

// The same everywhere: each has `void operator()(Pull&)`. Unless animated, they are summed once, on the host.
using UniformForce = std::variant<Gravity, Drag, Wind>;

// These vary from place to place, and are applied once a step. Each gives an acceleration from a Motion, and
// from the time if it takes that too, or has a `for_each_term` that gives several. It may add to the Pull
// too.
using FieldForce =
    std::variant<CurlNoise, Vortex, Attractor, Flow<Lorenz>, Flow<Aizawa>, Flow<Thomas>, Flow<Halvorsen>>;

// The first is the default.
using SimpleShape =
    std::variant<PointShape, SphereShape, BoxShape, DiscShape, LineShape, RingShape, ConeShape>;

using Geometry = std::variant<HalfSpace, Ball, Block, DistanceField>;

// Those that read a file, and other projects' forces, have a description of their own in a scene (forces.h).
using AnyForce = Joined<UniformForce, FieldForce, std::variant<GridForce, OwnFunctor>>;

}  // namespace mote::sim
