// One step of a particle that touches colliders. The step is cut at each impact, so a bounce happens at its
// true time and place whatever the step rate.
#pragma once

#include "sim/motion.h"

namespace mote::sim {

template <class Colliders>
MOTE_HD bool is_inside(const Colliders& colliders, Vec3 point) {
  float nearest = 0;
  colliders.for_each_hot([&](const auto& collider) { nearest = lesser(collider.distance(point), nearest); });
  return nearest < 0;
}

// Moves a particle to the surface of whatever it is in, and takes away its speed into that.
template <class Colliders>
MOTE_HD Motion pushed_out(const Colliders& colliders, Motion motion) {
  // Leaving one wall of a corner can enter the other, so go round again.
  MOTE_NO_UNROLL
  for (int pass = 0; pass < 32 && is_inside(colliders, motion.position); ++pass) {
    colliders.for_each([&](const auto& collider) {
      const float depth = -collider.distance(motion.position);
      if (depth <= 0) return;
      const Vec3 normal = collider.normal_at(motion.position);
      // Stepping as far beyond the surface escapes a narrow corner, where stopping on it only creeps.
      motion.position = mad(normal, pass < 2 ? 0 : depth, collider.surface_near(motion.position));
      motion.velocity = mad(normal, greater(-dot(motion.velocity, normal), 0), motion.velocity);
    });
  }
  return motion;
}

// How far through a flight (0 to 1) a distance that goes from `before` to `after` < 0 first reaches zero.
// `slope` is its rate of change at the start. The parabola through these is exact when there is no drag.
MOTE_HD float impact_fraction(float before, float slope, float after) {
  const float bend = after - before - slope;
  const float root = quick_root(greater(mad(slope, slope, -4 * bend * before), 0));
  // Two forms of one solution, each free of cancellation on its side.
  const bool approaching = slope < 0;
  const float fraction =
      quick_quotient(approaching ? 2 * before : slope + root, approaching ? root - slope : -2 * bend);
  return lesser(fraction, 1);
}

template <class Colliders>
class ContactStep {
 public:
  MOTE_HD ContactStep(const Colliders& colliders, const Motion& start, const Pull& pull, float seconds)
      : colliders_(colliders),
        motion_(start),
        free_pull_(pull),
        pull_(pull),
        left_(seconds),
        shortest_hop_(seconds / 4) {}

  // `end` is where free flight would finish.
  MOTE_HD Motion finish(Motion end) {
    MOTE_NO_UNROLL
    for (int contacts = 0; contacts < kMaxContacts; ++contacts) {
      const Impact impact = first_impact(end.position);
      if (impact.collider == kNone) break;
      end = after(impact);
      if (!is_inside(colliders_, end.position)) return end;
    }
    end = pushed_out(colliders_, end);
    // Still inside means wedged between colliders.
    return is_inside(colliders_, end.position) ? Motion{motion_.position, {}} : end;
  }

  // The first round of finish(), for a particle that ends inside a collider. If the result is inside none, it
  // is what finish() gives.
  MOTE_HD Motion after_first_contact(Vec3 end) { return after(first_impact(end)); }

 private:
  static constexpr int kMaxContacts = 8;
  static constexpr int kNone = -1;

  struct Impact {
    int collider = kNone;
    float fraction = 2;
  };

  [[nodiscard]] MOTE_HD Impact first_impact(Vec3 end) const {
    Impact first;
    int index = 0;
    colliders_.for_each_hot([&](const auto& collider) {
      const int self = index++;
      const float after = collider.distance(end);
      if (after >= 0 || self == support_ || self == earlier_support_) return;
      const float slope = dot(motion_.velocity, collider.normal_at(motion_.position)) * left_;
      const float fraction = impact_fraction(greater(collider.distance(motion_.position), 0), slope, after);
      if (fraction < first.fraction) first = {self, fraction};
    });
    return first;
  }

  MOTE_HD Motion after(const Impact& impact) {
    const float seconds = left_ * impact.fraction;
    motion_ = fly(motion_, pull_, seconds);
    left_ -= seconds;
    int index = 0;
    colliders_.for_each([&](const auto& collider) {
      if (index++ == impact.collider) touch(collider, impact.collider);
    });
    return fly(motion_, pull_, left_);
  }

  template <class Collider>
  MOTE_HD void touch(const Collider& collider, int index) {
    motion_.position = collider.surface_near(motion_.position);
    const Vec3 normal = collider.normal_at(motion_.position);
    const float approach = greater(-dot(motion_.velocity, normal), 0);
    const float press = greater(-dot(pull_.acceleration, normal), 0);
    // Bounces shrink without end, so one that would be over within `shortest_hop_` becomes rest.
    const bool rests = 2 * approach * collider.restitution <= press * shortest_hop_;
    const float rebound = rests ? 0 : approach * collider.restitution;

    Vec3 along = across(motion_.velocity, normal);
    if (collider.friction > 0) {
      const float braking = collider.friction * (approach + rebound);
      along = along * greater(1 - quick_quotient(braking, quick_root(dot(along, along))), 0);
    }
    motion_.velocity = mad(normal, rebound, along);

    if (rests) {
      lean_on(normal, index);
      slide(collider.friction * press);
    } else {
      pull_ = free_pull_;
      support_ = earlier_support_ = kNone;
    }
  }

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

  const Colliders& colliders_;
  Motion motion_;
  Pull free_pull_;
  Pull pull_;  // less what the supports and their friction take away
  float left_;
  float shortest_hop_;
  int support_ = kNone;
  int earlier_support_ = kNone;
  Vec3 support_normal_;
};

}  // namespace mote::sim
