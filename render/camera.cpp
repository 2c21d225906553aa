#include "render/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace mote::render {

float within(float value, sim::Limits limits) {
  return std::clamp(value, static_cast<float>(limits.low), static_cast<float>(limits.high));
}

glm::mat4 Camera::view() const {
  glm::mat4 matrix = glm::translate(glm::mat4(1), {0, 0, -distance});
  matrix = glm::rotate(matrix, glm::radians(pitch), {1, 0, 0});
  matrix = glm::rotate(matrix, glm::radians(-yaw), {0, 1, 0});
  return glm::translate(matrix, -glm::vec3(target.x, target.y, target.z));
}

float Camera::focal_length(float picture_height) const {
  return picture_height / (2 * std::tan(glm::radians(field_of_view) / 2));
}

sim::Lens Camera::lens(int width, int height) const {
  const glm::mat4 matrix = view();
  const float focal = focal_length(static_cast<float>(height));
  const auto axis = [&matrix](int row) { return sim::Vec3{matrix[0][row], matrix[1][row], matrix[2][row]}; };
  return {.right = axis(0),
          .up = axis(1),
          .forward = axis(2) * -1,
          .origin = {matrix[3].x, matrix[3].y, -matrix[3].z},
          .focal_pixels = focal,
          .near = near(),
          .per_near = 1 / near(),
          .sharp_pixels_per_metre = focal / distance,
          .aperture = aperture,
          .shutter_seconds = shutter,
          .half_width = static_cast<float>(width) / 2,
          .half_height = static_cast<float>(height) / 2,
          .width = width};
}

void Camera::move_on(double seconds) {
  yaw += static_cast<float>(std::remainder(double{std::exchange(turntable, 0.0F)} * seconds, 360.0));
}

void Camera::orbit(float right, float down) {
  constexpr float kDegreesPerHeight = 180;
  yaw = std::remainder(yaw - right * kDegreesPerHeight, 360.0F);
  pitch = within(pitch + down * kDegreesPerHeight, kPitches);
}

void Camera::pan(float right, float down) {
  const glm::vec4 shift = glm::vec4(-right, down, 0, 0) * view() * (distance / focal_length(1));
  target = {within(target.x + shift.x, sim::kAnywhere), within(target.y + shift.y, sim::kAnywhere),
            within(target.z + shift.z, sim::kAnywhere)};
}

void Camera::zoom(float notches) { distance = within(distance * std::pow(0.9F, notches), kDistances); }

}  // namespace mote::render
