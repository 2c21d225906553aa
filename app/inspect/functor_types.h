// The functor types whose layout is checked: those that are launched, and every one that can be inside them.
#pragma once

#include "layout/survey.h"
#include "sim/backend.h"
#include "sim/points/splat.h"

namespace mote::app {

template <class... Forces, class... Colliders, class... Shapes>
layout::Specimens<sim::Step, sim::PointPass, sim::Splat, sim::Lens, sim::Pull, sim::Glide, sim::Ring,
                  sim::Spawn, sim::Dynamics, Forces..., Colliders..., Shapes...>
    specimens_of(std::variant<Forces...>, std::variant<Colliders...>, std::variant<Shapes...>);

using FunctorTypes = decltype(specimens_of(sim::Force{}, sim::Collider{}, sim::Shape{}));

// Has a kernel survey the types, and waits for it. `backend` must be CUDA.
std::vector<std::uint64_t> survey_on_device(sim::Backend& backend);

}  // namespace mote::app
