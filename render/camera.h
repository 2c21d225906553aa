// A camera that orbits a target.
#pragma once

#include <glm/mat4x4.hpp>

#include "sim/points/lens.h"

namespace mote::render {

// The nearest value that is allowed.
float within(float value, sim::Limits limits);

struct Camera {
  sim::Vec3 target{0, 1, 0};
  float distance = 10;
  float yaw = 0;
  float pitch = 15;
  float field_of_view = 40;
  float aperture = 0;
  float shutter = 0;
  float turntable = 0;

  static constexpr sim::Limits kDistances{1e-3, 1e6};
  static constexpr sim::Limits kPitches{-90, 90};

  // World to eye space, where the camera looks along -z.
  [[nodiscard]] glm::mat4 view() const;
  [[nodiscard]] float focal_length(float picture_height) const;
  // Nothing closer is drawn. It bounds how large a sprite can get.
  [[nodiscard]] float near() const { return distance / 25; }

  [[nodiscard]] sim::Lens lens(int width, int height) const;

  // Called by sim::Keyed::at(), after the animated settings are filled in.
  void move_on(double seconds);

  // Drags are in picture heights, so they feel the same at any size and scale.
  void orbit(float right, float down);
  void pan(float right, float down);
  void zoom(float notches);

  bool operator==(const Camera&) const = default;
  static constexpr const char* kName = "camera";
  static void describe(auto field) {
    using sim::Param;
    field(&Camera::target, Param{.key = "target",
                                 .unit = "m",
                                 .valid = sim::kAnywhere,
                                 .slider = {-10, 10},
                                 .help = "The point that the camera looks at and orbits."});
    field(&Camera::distance, Param{.key = "distance",
                                   .unit = "m",
                                   .valid = kDistances,
                                   .slider = {0.5, 100},
                                   .help = "How far the camera is from the target."});
    field(&Camera::yaw, Param{.key = "yaw",
                              .unit = "degrees",
                              .valid = {-1e6, 1e6},
                              .slider = {-180, 180},
                              .help = "Round the target. At 0 the camera is on the +z side."});
    field(&Camera::pitch, Param{.key = "pitch",
                                .unit = "degrees",
                                .valid = kPitches,
                                .slider = kPitches,
                                .help = "Above the target. At 90 the camera looks straight down."});
    field(&Camera::field_of_view, Param{.key = "field_of_view",
                                        .unit = "degrees",
                                        .valid = {1, 170},
                                        .slider = {10, 120},
                                        .help = "From the bottom of the picture to the top."});
    field(&Camera::aperture,
          Param{.key = "aperture",
                .unit = "m",
                .valid = {0, 1e4},
                .slider = {0, 1},
                .help =
                    "The diameter of the lens. What is nearer or further than the target is out of focus."});
    field(&Camera::shutter,
          Param{.key = "shutter",
                .unit = "s",
                .valid = {0, 10},
                .slider = {0, 0.1},
                .help = "How long the shutter is open, which blurs sprites and points along their motion."});
    field(&Camera::turntable, Param{.key = "turntable",
                                    .unit = "degrees/s",
                                    .valid = {-1e5, 1e5},
                                    .slider = {-90, 90},
                                    .constant = true,
                                    .help = "Carries the camera round the target, on top of `yaw`."});
  }
};

}  // namespace mote::render
