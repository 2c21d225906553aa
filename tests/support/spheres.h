// Worlds of spheres that touch, and measures of their state.
#pragma once

#include "tests/support/player.h"

namespace mote::test {

constexpr float kDiameter = 0.05F;

// At rest, at random in a box round `centre`.
inline sim::Emitter spheres(const char* name, std::int64_t count, sim::Vec3 centre, sim::Vec3 box = {},
                            sim::Contacts contacts = {}) {
  sim::Emitter emitter;
  emitter.name = name;
  emitter.shape = sim::BoxShape{box};
  emitter.position = centre;
  emitter.emission = sim::Burst{count};
  emitter.lifetime = {100, 100};
  emitter.speed = {};
  emitter.size = {kDiameter, kDiameter};
  emitter.contacts = contacts;
  return emitter;
}

inline sim::Emitter thrown(sim::Emitter emitter, sim::Vec3 velocity) {
  emitter.direction = velocity;
  emitter.speed = {length(velocity), length(velocity)};
  return emitter;
}

// Its floor is y = 0.
inline sim::BoxCollider tub(float width) {
  sim::BoxCollider box;
  box.size = {width, 10, width};
  box.position = sim::Vec3{0, 5, 0};
  box.container = true;
  return box;
}

inline sim::World pile_world(std::int64_t count, float width) {
  const float height = static_cast<float>(count) * kDiameter * kDiameter * kDiameter / (width * width) * 2;
  return {.emitters = {spheres("sand", count, {0, height / 2 + 0.1F, 0}, {width, height, width})},
          .forces = {sim::Gravity{}},
          .colliders = {tub(width)}};
}

// As a share of a diameter.
inline float deepest_overlap(const Particles& particles) {
  float nearest = kDiameter;
  for (std::size_t one = 0; one < particles.size(); ++one) {
    const sim::Vec3 position = particles[one].motion().position;
    for (std::size_t other = 0; other < one; ++other)
      nearest = std::min(nearest, length(position - particles[other].motion().position));
  }
  return 1 - nearest / kDiameter;
}

inline float top_speed(const Particles& particles) {
  float speed = 0;
  for (const sim::Particle& particle : particles) speed = std::max(speed, length(particle.motion().velocity));
  return speed;
}

}  // namespace mote::test
