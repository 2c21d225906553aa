// A collider's animation, cut into steps.
#pragma once

#include "sim/colliders.h"
#include "sim/solid.h"

namespace mote::sim {

class Strides {
 public:
  // `body` must outlive this.
  Strides(const Body& body, std::int64_t steps_per_second);

  [[nodiscard]] Stride at(std::int64_t step) const;

 private:
  struct Jump {
    double seconds;
    double period;  // 0 if it happens once
  };

  [[nodiscard]] Pose exactly_at(double seconds) const;
  template <class Differs>
  void find_jumps(const Animated<Vec3>& setting, Differs differs);

  const Body& body_;
  double steps_per_second_;
  std::vector<Jump> jumps_;
};

}  // namespace mote::sim
