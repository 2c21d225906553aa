// What a surface does to a particle that meets it within a step: a bounce, or rest and sliding.
#pragma once

#include "sim/motion.h"

namespace mote::sim {

// How a stretch of flight ends.
struct Outcome {
  Motion motion;
  float unflown = -1;  // seconds, if it ended early at a contact
  Vec3 normal{};       // of that contact
  bool killed = false;

  [[nodiscard]] MOTE_HD bool halted() const { return unflown >= 0; }
};

class Rebound {
 protected:
  static constexpr int kMaxContacts = 8;
  static constexpr int kNone = -1;

  MOTE_HD Rebound(const Motion& start, const Pull& pull, float seconds)
      : motion_(start), free_pull_(pull), pull_(pull), left_(seconds), shortest_hop_(seconds / 4) {}

  // Off a surface that stands still. `index` tells it from the others.
  MOTE_HD void bounce(Vec3 normal, float restitution, float friction, int index) {
    const float approach = greater(-dot(motion_.velocity, normal), 0);
    const float press = greater(-dot(pull_.acceleration, normal), 0);
    // Bounces shrink without end, so one that would be over within `shortest_hop_` becomes rest.
    const bool rests = 2 * approach * restitution <= press * shortest_hop_;
    const float rebound = rests ? 0 : approach * restitution;

    Vec3 along = across(motion_.velocity, normal);
    if (friction > 0) {
      const float braking = friction * (approach + rebound);
      along = along * greater(1 - quick_quotient(braking, quick_root(dot(along, along))), 0);
    }
    motion_.velocity = mad(normal, rebound, along);

    if (rests) {
      lean_on(normal, index);
      slide(friction * press);
    } else {
      pull_ = free_pull_;
      support_ = earlier_support_ = kNone;
    }
  }

  Motion motion_;
  Pull free_pull_;
  Pull pull_;  // less what the supports and their friction take away
  float left_;
  int support_ = kNone;
  int earlier_support_ = kNone;

 private:
  MOTE_HD void lean_on(Vec3 normal, int index) {
    pull_.acceleration = across(pull_.acceleration, normal);
    earlier_support_ = kNone;
    if (support_ != kNone) keep_to_crease(cross(support_normal_, normal));
    support_ = index;
    support_normal_ = normal;
  }

  // Held by two surfaces, it can move only along the line where they meet.
  MOTE_HD void keep_to_crease(Vec3 crease) {
    const float width = dot(crease, crease);
    const Vec3 heading = mad(pull_.acceleration, left_, motion_.velocity);
    if (width <= 1e-12F || dot(heading, support_normal_) >= 0) return;
    pull_.acceleration = crease * quick_quotient(dot(pull_.acceleration, crease), width);
    motion_.velocity = crease * quick_quotient(dot(motion_.velocity, crease), width);
    earlier_support_ = support_;
  }

  // Friction opposes the slide for the rest of the step, and can stop it but not reverse it.
  MOTE_HD void slide(float deceleration) {
    if (deceleration == 0) return;
    const Glide glide = glide_for(pull_.drag, left_);
    const Vec3 unbraked = fly(motion_, pull_, glide).velocity;
    const float speed = quick_root(dot(unbraked, unbraked));
    if (speed > deceleration * glide.velocity_gain) {
      pull_.acceleration = mad(unbraked, quick_quotient(-deceleration, speed), pull_.acceleration);
    } else {
      const float stopping_seconds =
          lesser(quick_quotient(quick_root(dot(motion_.velocity, motion_.velocity)), deceleration), left_);
      motion_ = {mad(motion_.velocity, stopping_seconds / 2, motion_.position), {}};
      pull_.acceleration = {};
    }
  }

  float shortest_hop_;
  Vec3 support_normal_;
};

}  // namespace mote::sim
