// The forces and colliders that act on one emitter, and how they move a particle.
#pragma once

#include <concepts>

#include "sim/functor_set.h"
#include "sim/functors/plane.h"
#include "sim/solid_step.h"

namespace mote::sim {

// How much a kernel can do. A GPU has one kernel for each, so that a scene pays nothing, in instructions or
// in registers, for the tiers above its own. All give the same bits for what they share.
enum class Tier : std::uint8_t {
  plain,   // uniform forces, still planes, and a still emitter of a simple shape
  fields,  // and any force and any emitter
  full,    // and solids and children
};

// What is the same for every whole step, worked out once on the host.
struct Pace {
  Pull pull;  // of the uniform forces
  Glide glide;

  // The same bits as glide_for(), and usually for free.
  [[nodiscard]] MOTE_HD Glide glide_with(float drag, float seconds) const {
    return drag == pull.drag && seconds == glide.seconds ? glide : glide_for(drag, seconds);
  }

  static constexpr const char* kName = "pace";
  static constexpr void describe(auto field) {
    field(&Pace::pull, Param{.key = "pull"});
    field(&Pace::glide, Param{.key = "glide"});
  }
};

// Fields are sampled half a leg ahead, which makes the step second order.
MOTE_HD Motion midway(const Motion& motion, float seconds) {
  return {mad(motion.velocity, seconds / 2, motion.position), motion.velocity};
}

struct Dynamics {
  // The plain tier's functors travel in the kernel's parameters.
  static constexpr std::size_t kByValue = 16;

  FunctorSet<UniformForce, kByValue> forces;
  FunctorSet<std::variant<Plane>, kByValue> planes;  // none if there are solids, which then include them
  Reel<AnyForce> fields;
  Reel<Solid> solids;
  double step_seconds = 0;

  [[nodiscard]] Pace pace() const {
    Pull pull;
    forces.for_each([&](const auto& force) { force(pull); });
    return {pull, glide_for(pull.drag, static_cast<float>(step_seconds))};
  }

  // The plain tier's step.
  [[nodiscard]] MOTE_HD Motion advance(const Motion& motion, const Pull& pull, const Glide& glide) const {
    const Motion end = fly(motion, pull, glide);
    return is_inside(planes, end.position) ? ContactStep(planes, motion, pull, glide.seconds).finish(end)
                                           : end;
  }

  [[nodiscard]] MOTE_HD Motion advance(Motion motion, const Pull& pull, const Glide& glide,
                                       std::uint32_t steps) const {
    // Flight has a loop of its own, so that a warp's particles each fly on to their next contact and then
    // take those together. In one loop, nearly every step would wait for somebody's contact.
    MOTE_NO_UNROLL
    for (; steps > 0; --steps) {
      MOTE_NO_UNROLL
      for (; steps > 1; --steps) {
        const Motion end = fly(motion, pull, glide);
        if (is_inside(planes, end.position)) break;
        motion = end;
      }
      motion = advance(motion, pull, glide);
    }
    return motion;
  }

  // Calls visit(add) for each term of each field, where add(midway motion, pull) gives the pull with that
  // term.
  template <class Visit>
  MOTE_HD void for_each_term(const Leg& leg, Visit visit) const {
    const auto add_field = [&](auto field) {
      visit([=](const Motion& motion, Pull pull) {
        return Pull{pull.acceleration + field(motion), pull.drag};
      });
    };
    const auto seconds = [&] {
      return fma(static_cast<double>(leg.step), step_seconds, double{mad(leg.seconds, 0.5F, leg.start)});
    };
    const auto add_force = [&]<class Functor>(const Functor& force) {
      if constexpr (std::invocable<const Functor, Pull&>) {
        visit([force](const Motion& /*motion*/, Pull pull) {
          force(pull);
          return pull;
        });
      }
      if constexpr (std::invocable<const Functor, const Motion&, double>) {
        add_field([force, now = seconds()](const Motion& motion) { return force(motion, now); });
      } else if constexpr (std::invocable<const Functor, const Motion&>) {
        add_field(force);
      } else if constexpr (requires { force.for_each_term(0.0, add_field); }) {
        force.for_each_term(seconds(), add_field);
      } else {
        static_assert(std::invocable<const Functor, Pull&>,
                      "a force needs `MOTE_HD Vec3 operator()(const Motion&) const`");
      }
    };
    fields.at(leg.step).for_each([&](const AnyForce& any) {
      visit_held(any, [&]<class Functor>(const Functor& force) {
        if constexpr (std::is_same_v<Functor, OwnFunctor>) {
          visit_own(force, add_force);
        } else {
          add_force(force);
        }
      });
    });
  }

  // The other tiers' step. If it `halts`, the particle stops at its first contact.
  template <Tier kTier>
  [[nodiscard]] MOTE_HD Outcome take(const Leg& leg, const Motion& motion, const Pace& pace,
                                     bool halts) const {
    Pull pull = pace.pull;
    const Motion sampled = midway(motion, leg.seconds);
    for_each_term(leg, [&](auto add) { pull = add(sampled, pull); });
    const Glide glide = pace.glide_with(pull.drag, leg.seconds);
    if constexpr (kTier == Tier::full) {
      const Motion end = fly(motion, pull, glide);
      if (solids.count > 0) return SolidStep(solids.at(leg.step), leg, motion, pull).finish(end, halts);
      if (halts && is_inside(planes, end.position))
        return ContactStep(planes, motion, pull, leg.seconds).until_first_contact(end.position);
    }
    return {advance(motion, pull, glide)};
  }

  bool operator==(const Dynamics&) const = default;
  static constexpr const char* kName = "dynamics";
  static constexpr void describe(auto field) {
    field(&Dynamics::forces, Param{.key = "forces"});
    field(&Dynamics::planes, Param{.key = "planes"});
    field(&Dynamics::fields, Param{.key = "fields"});
    field(&Dynamics::solids, Param{.key = "solids"});
    field(&Dynamics::step_seconds, Param{.key = "step_seconds"});
  }
};

}  // namespace mote::sim
