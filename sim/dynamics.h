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

  // The sum of the forces that are the same everywhere.
  [[nodiscard]] MOTE_HD Pull uniform_pull() const {
    Pull pull;
    forces.for_each([&]<class F>(const F& force) {
      if constexpr (std::invocable<F, Pull&>) force(pull);
    });
    return pull;
  }

  // Calls visit(add) for each force that varies from place to place, where add(motion, acceleration) gives
  // the acceleration with that force's share. Sampling it half a step ahead makes the step second order.
  template <class Visit>
  MOTE_HD void for_each_field(float seconds, Visit visit) const {
    forces.for_each([&]<class F>(const F& force) {
      if constexpr (std::invocable<F, const Motion&>) {
        visit([&](const Motion& motion, Vec3 acceleration) {
          return acceleration +
                 force(Motion{mad(motion.velocity, seconds / 2, motion.position), motion.velocity});
        });
      }
    });
  }

  [[nodiscard]] MOTE_HD Pull pull_on(const Motion& motion, Pull uniform, float seconds) const {
    for_each_field(seconds, [&](auto add) { uniform.acceleration = add(motion, uniform.acceleration); });
    return uniform;
  }

  [[nodiscard]] MOTE_HD Motion advance(const Motion& motion, const Pull& uniform, const Glide& glide) const {
    const Pull pull = pull_on(motion, uniform, glide.seconds);
    const Motion end = fly(motion, pull, glide);
    return is_inside(colliders, end.position)
               ? ContactStep(colliders, motion, pull, glide.seconds).finish(end)
               : end;
  }

  [[nodiscard]] MOTE_HD Motion advance(Motion motion, const Pull& uniform, const Glide& glide,
                                       std::uint32_t steps) const {
    // Flight has a loop of its own, so that a warp's particles each fly on to their next contact and then
    // take those together. In one loop, nearly every step would wait for somebody's contact.
    MOTE_NO_UNROLL
    for (; steps > 0; --steps) {
      MOTE_NO_UNROLL
      for (; steps > 1; --steps) {
        const Motion end = fly(motion, pull_on(motion, uniform, glide.seconds), glide);
        if (is_inside(colliders, end.position)) break;
        motion = end;
      }
      motion = advance(motion, uniform, glide);
    }
    return motion;
  }

  // One step of any length.
  [[nodiscard]] MOTE_HD Motion advance(const Motion& motion, float seconds) const {
    const Pull pull = uniform_pull();
    return advance(motion, pull, glide_for(pull.drag, seconds));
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
