// A fixture for judging looks by single pixels and by totals.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "tests/support/player.h"
#include "tests/support/staged.h"

namespace mote::test {

// One particle that keeps its look throughout.
inline sim::Emitter lone(const char* name, float diameter, sim::Vec3 position = {}, sim::Color color = {},
                         sim::Vec3 velocity = {}) {
  sim::Emitter emitter = one_particle(position, velocity, 60).emitters[0];
  emitter.name = name;
  emitter.size = {diameter, diameter};
  emitter.color = color;
  emitter.opacity_over_life = {{0}, {1}};
  return emitter;
}

inline sim::World world_of(std::vector<sim::Emitter> emitters, std::vector<sim::Collider> colliders = {}) {
  return {.emitters = std::move(emitters), .forces = {}, .colliders = std::move(colliders)};
}

constexpr sim::Color kRed{1, 0, 0};
constexpr sim::Color kGreen{0, 1, 0};
constexpr sim::Color kBlue{0, 0, 1};

class Looking : public Staged {
 protected:
  struct Pixel {
    float red, green, blue, alpha;
    bool operator==(const Pixel&) const = default;
  };

  // The HDR picture, rows from the bottom up.
  [[nodiscard]] std::vector<Pixel> pixels() const {
    std::vector<Pixel> all(static_cast<std::size_t>(size.width) * size.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, stage->hdr().framebuffer());
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, all.data());
    return all;
  }

  // Where the camera sees `place`.
  [[nodiscard]] Pixel at(sim::Vec3 place) const {
    const sim::Lens lens = camera.lens(size.width, size.height);
    const sim::Vec3 eye = lens.from_eye(place);
    const auto column = static_cast<int>(eye.x * lens.focal_pixels / eye.z + lens.half_width);
    const auto row = static_cast<int>(eye.y * lens.focal_pixels / eye.z + lens.half_height);
    return pixels().at(row * size.width + column);
  }

  [[nodiscard]] double total(float Pixel::* channel) const {
    double sum = 0;
    for (const Pixel& pixel : pixels()) sum += pixel.*channel;
    return sum;
  }

  [[nodiscard]] bool is_finite() const {
    return std::ranges::all_of(pixels(), [](const Pixel& pixel) {
      return std::isfinite(pixel.red + pixel.green + pixel.blue + pixel.alpha);
    });
  }

  [[nodiscard]] double pixels_per_metre() const {
    return camera.focal_length(static_cast<float>(size.height)) / camera.distance;
  }
};

}  // namespace mote::test
