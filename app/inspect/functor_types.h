// The functor types whose layout is checked: those that are launched, and every one that can be inside them.
#pragma once

#include "layout/survey.h"
#include "sim/backend.h"
#include "sim/contacts/move_spheres.h"
#include "sim/own_list.h"
#include "sim/points/splat.h"

namespace mote::app {

template <class... Listed, class... Own>
layout::Specimens<Own..., sim::Step, sim::PointPass, sim::Splat, sim::Lens, sim::Pace, sim::Pull, sim::Glide,
                  sim::Ring, sim::Spawn, sim::Dynamics, sim::Generation, sim::Source, sim::MeshSampler,
                  sim::Track<sim::Vec3>, sim::Table<float>, sim::Lattice, sim::Plane, sim::Solid, sim::Stride,
                  sim::Pose, sim::Rotation, sim::SubStep, sim::Spheres, sim::ContactLaw, sim::Kind, Listed...>
    specimens_of(std::variant<Listed...>, std::tuple<Own...>);

using FunctorTypes =
    decltype(specimens_of(sim::Joined<sim::AnyForce, sim::Geometry, sim::SimpleShape>{}, MoteOwnForces{}));

// Has a kernel survey the types, and waits for it. `backend` must be CUDA.
std::vector<std::uint64_t> survey_on_device(sim::Backend& backend);

}  // namespace mote::app
