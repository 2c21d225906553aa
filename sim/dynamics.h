// The forces and colliders of a scene, and how they move a particle through one step.
#pragma once

#include <concepts>

#include "sim/contact.h"
#include "sim/functor_set.h"
#include "sim/functors.h"

namespace mote::sim {

template <class ForceList>
struct BasicDynamics {
  FunctorSet<ForceList, kMaxForces> forces;
  FunctorSet<Collider, kMaxColliders> colliders;

  // What is the same for every particle and step, worked out ahead of the loop over steps.
  struct Uniform {
    Pull pull;
    Glide glide;
  };

  [[nodiscard]] MOTE_HD Uniform uniform(float seconds) const {
    Pull pull;
    forces.for_each([&]<class F>(const F& force) {
      if constexpr (std::invocable<F, Pull&>) force(pull);
    });
    return {pull, glide_for(pull.drag, seconds)};
  }

  // Adds the forces that vary from place to place. Sampling them half a step ahead makes it second order.
  [[nodiscard]] MOTE_HD Uniform at(const Motion& motion, Uniform sum) const {
    forces.for_each([&]<class F>(const F& force) {
      if constexpr (!std::invocable<F, Pull&>) {
        const float drag = sum.pull.drag;
        force(Motion{mad(motion.velocity, sum.glide.seconds / 2, motion.position), motion.velocity},
              sum.pull);
        if (sum.pull.drag != drag) sum.glide = glide_for(sum.pull.drag, sum.glide.seconds);
      }
    });
    return sum;
  }

  [[nodiscard]] MOTE_HD Motion advance(const Motion& motion, const Uniform& everywhere) const {
    const Uniform here = at(motion, everywhere);
    const Motion end = fly(motion, here.pull, here.glide);
    if (!is_inside(colliders, end.position)) return end;
    return ContactStep(colliders, motion, here.pull, here.glide.seconds).finish(end);
  }

  bool operator==(const BasicDynamics&) const = default;
  static constexpr const char* kName = "dynamics";
  static constexpr void describe(auto field) {
    field(&BasicDynamics::forces, Param{.key = "forces"});
    field(&BasicDynamics::colliders, Param{.key = "colliders"});
  }
};

using Dynamics = BasicDynamics<Force>;

}  // namespace mote::sim
