// The force between two spheres: a damped spring along the line of their centres, and across it another,
// which slips at Coulomb's limit (Cundall and Strack's discrete element method, without rotation).
//
// Swapping the spheres gives exactly the opposite force. Forces here are the accelerations of one sphere
// relative to the other, so a pair of any two masses rings at the same frequency.
#pragma once

#include "sim/param.h"

namespace mote::sim {

struct Touch {
  Vec3 normal;     // from the other sphere to this one
  Vec3 velocity;   // relative to the other
  float overlap;   // below zero for a gap
  float diameter;  // the smaller one
  float crowding;  // the greater number of contacts
  float damping_ratio;
  float friction;
  float cohesion;
};

struct ContactLaw {
  static constexpr float kKnee = 0.1F;         // of a diameter
  static constexpr float kJammed = 0.075F;     // deeper than any weight is allowed to press
  static constexpr float kLettingGo = 0.025F;  // the last part before that
  static constexpr float kShearStiffness = 0.4F;
  // The share of their relative velocity that all of a sphere's dampers may take in one sub-step. More would
  // overshoot, and blow a pile up.
  static constexpr float kMostDamping = 1.2F;

  float seconds = 0;  // of the sub-step
  float per_second = 0;
  float frequency = 0;       // in radians a second
  float hard_frequency = 0;  // for overlaps beyond the knee
  float cohesion_reach = 0;  // the gap at which cohesion ends, or 0 if nothing has any

  // `grip` is the shear spring's force, which is carried from one sub-step to the next.
  MOTE_HD Vec3 operator()(const Touch& touch, Vec3& grip) const {
    const float overlap = greater(touch.overlap, 0);
    const float beyond_knee = greater(mad(-kKnee, touch.diameter, overlap), 0);
    const float stiffness = frequency * frequency;
    const float spring = mad(stiffness, overlap - beyond_knee, hard_frequency * hard_frequency * beyond_knee);

    const float most_damping = quick_quotient(kMostDamping * per_second, touch.crowding);
    const float damping =
        lesser(2 * touch.damping_ratio * (beyond_knee > 0 ? hard_frequency : frequency), most_damping);
    // A contact that is younger than the sub-step is damped only for its share of it. A rebound would
    // otherwise depend on when in a sub-step the spheres met.
    const float parting = dot(touch.velocity, touch.normal);
    const float damped = clamped(parting, -overlap * per_second, overlap * per_second);
    const float press = mad(-damping, damped, spring);

    const Vec3 sliding = mad(touch.normal, -parting, touch.velocity);
    const float limit = touch.friction * greater(press, 0);
    // A contact that is pressed too deep cannot hold still, or spheres would stay wedged between walls for
    // ever.
    const float hold =
        clamped(quick_quotient(kJammed * touch.diameter - overlap, kLettingGo * touch.diameter), 0, 1);
    grip = at_most(mad(sliding, -kShearStiffness * stiffness * seconds, across(grip, touch.normal)),
                   limit * hold);
    const Vec3 shear = at_most(mad(sliding, -lesser(frequency / 2, most_damping), grip), limit);

    const float pull = cohesion_reach > 0
                           ? touch.cohesion * clamped(1 + quick_quotient(touch.overlap, cohesion_reach), 0, 1)
                           : 0;
    return mad(touch.normal, mad(-2, pull, press), shear);
  }

  static constexpr const char* kName = "contact_law";
  static constexpr void describe(auto field) {
    field(&ContactLaw::seconds, Param{.key = "seconds"});
    field(&ContactLaw::per_second, Param{.key = "per_second"});
    field(&ContactLaw::frequency, Param{.key = "frequency"});
    field(&ContactLaw::hard_frequency, Param{.key = "hard_frequency"});
    field(&ContactLaw::cohesion_reach, Param{.key = "cohesion_reach"});
  }

 private:
  MOTE_HD static Vec3 at_most(Vec3 force, float limit) {
    return force * lesser(quick_quotient(limit, quick_root(dot(force, force))), 1);
  }
};

}  // namespace mote::sim
