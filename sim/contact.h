// One step of a particle that touches planes. The step is cut at each impact, so a bounce happens at its
// true time and place whatever the step rate.
#pragma once

#include "sim/rebound.h"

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
class ContactStep : Rebound {
 public:
  MOTE_HD ContactStep(const Colliders& colliders, const Motion& start, const Pull& pull, float seconds)
      : Rebound(start, pull, seconds), colliders_(colliders) {}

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

  // For the same particle: it stops as it leaves the surface.
  MOTE_HD Outcome until_first_contact(Vec3 end) {
    after_first_contact(end);
    return {motion_, left_, normal_};
  }

 private:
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
    normal_ = collider.normal_at(motion_.position);
    bounce(normal_, collider.restitution, collider.friction, index);
  }

  const Colliders& colliders_;
  Vec3 normal_;
};

}  // namespace mote::sim
