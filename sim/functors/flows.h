// Strange attractors, as winds that carry particles along their equations.
#pragma once

#include "sim/motion.h"
#include "sim/pose.h"

namespace mote::sim {

// Each system gives its derivative, the ball that its attractor fills, and how much of its own time makes a
// second. Their z is the scene's y.
struct Lorenz {
  static constexpr const char* kName = "lorenz";
  static constexpr float kWidth = 50, kMiddle = 0, kHeight = 25, kTempo = 0.25F;

  MOTE_HD static Vec3 derivative(Vec3 p) {
    return {10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - 8.0F / 3 * p.z};
  }
};

struct Aizawa {
  static constexpr const char* kName = "aizawa";
  static constexpr float kWidth = 3, kMiddle = 0, kHeight = 0.7F, kTempo = 0.6F;

  MOTE_HD static Vec3 derivative(Vec3 p) {
    const float growth = p.z - 0.7F;
    return {growth * p.x - 3.5F * p.y, 3.5F * p.x + growth * p.y,
            0.6F + p.z * (0.95F - p.z * p.z * (1.0F / 3) + 0.1F * p.x * p.x * p.x) -
                (p.x * p.x + p.y * p.y) * (1 + 0.25F * p.z)};
  }
};

struct Thomas {
  static constexpr const char* kName = "thomas";
  static constexpr float kWidth = 9, kMiddle = 0, kHeight = 0, kTempo = 3;

  MOTE_HD static Vec3 derivative(Vec3 p) {
    return mad(p, -0.19F, {quick_sine(p.y), quick_sine(p.z), quick_sine(p.x)});
  }
};

struct Halvorsen {
  static constexpr const char* kName = "halvorsen";
  static constexpr float kWidth = 22, kMiddle = -3, kHeight = -3, kTempo = 0.4F;

  MOTE_HD static Vec3 derivative(Vec3 p) {
    return mad(p, -1.5F,
               {-4 * p.z - p.y * (4 + p.y), -4 * p.x - p.z * (4 + p.z), -4 * p.y - p.x * (4 + p.x)});
  }
};

template <class System>
struct Flow {
  Vec3 position;
  float size = 4;
  float pace = 1;
  float grip = 100;

  MOTE_HD void operator()(Pull& pull) const { pull.drag += grip; }

  MOTE_HD Vec3 operator()(const Motion& motion) const {
    const Vec3 at = (motion.position - position) * quick_quotient(1, size);
    const Vec3 change = System::derivative(
        mad({at.x, at.z, at.y}, System::kWidth, {System::kMiddle, System::kMiddle, System::kHeight}));
    // Far from the attractor the equations run away, so from there the wind blows straight back.
    const float reach = dot(at, at);
    const Vec3 wind = pick(reach < 1, Vec3{change.x, change.z, change.y} * (System::kTempo / System::kWidth),
                           at * quick_quotient(-1, quick_root(greater(reach, 1))));
    return wind * (size * pace * grip);
  }

  bool operator==(const Flow&) const = default;
  static constexpr const char* kName = System::kName;
  static constexpr void describe(auto field) {
    field(&Flow::position, position_param("The middle of the strange attractor."));
    field(&Flow::size, Param{.key = "size",
                             .unit = "m",
                             .valid = {1e-3, 1e5},
                             .slider = {0.5, 20},
                             .help = "Its width. Particles further off than this are blown towards it."});
    field(&Flow::pace, Param{.key = "pace",
                             .valid = {0, 100},
                             .slider = {0, 4},
                             .help = "At 1, a particle goes round in about three seconds."});
    field(&Flow::grip, Param{.key = "grip",
                             .unit = "1/s",
                             .valid = {0, 1e4},
                             .slider = {0, 200},
                             .help = "How closely particles follow the flow. With less, they swing wide."});
  }
};

}  // namespace mote::sim
