// Chooses the sub-steps and the springs, so that the user need not.
//
// The shorter the sub-step, the stiffer a spring can be. Both follow from how fast the spheres are and from
// how far the pile's weight presses them together.
#pragma once

#include "sim/contacts/contact_law.h"

namespace mote::sim {

// What the coming step has to cope with. Lengths are in diameters.
struct Demand {
  double speed;    // the highest
  double overlap;  // the deepest at rest
  double weight;   // the acceleration times the depth of the deepest pile that there could be
};

struct Pacing {
  double firmness = 0;  // the sub-steps a second that the springs are made for
  double rate = 0;      // the sub-steps a second that are taken: at least that
  double last_overlap = 0;

  [[nodiscard]] Pacing next(const Demand& demand, double step_seconds) const;

  [[nodiscard]] int sub_steps_in(double seconds) const;
  [[nodiscard]] ContactLaw law_for(double sub_step_seconds) const;
};

// The damping at which a pair rebounds so, found by trying the law itself.
float damping_ratio_for(float restitution);

}  // namespace mote::sim
