#include "app/lessons/fountain.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace mote::lessons {
namespace {

constexpr float kFar = 100;  // in metres, or metres a second
constexpr float kMostParticles = 40000;

float tamed(float value, float low, float high) {
  return std::isnan(value) ? low : std::clamp(value, low, high);
}

sim::Vec3 tamed(sim::Vec3 value, float low, float high) {
  return {tamed(value.x, low, high), tamed(value.y, low, high), tamed(value.z, low, high)};
}

}  // namespace

sim::World fountain_of(const std::vector<Jet>& jets) {
  sim::World world;
  for (const Jet& jet : jets) {
    sim::Emitter& emitter = world.emitters.emplace_back();
    emitter.name = std::to_string(world.emitters.size());
    emitter.start = -10;
    emitter.emission = sim::Count{std::lround(tamed(jet.count, 0, kMostParticles))};
    emitter.lifetime = {1.6F, 2.2F};
    emitter.position = tamed(jet.position, -kFar, kFar);
    const sim::Vec3 velocity = tamed(jet.velocity, -kFar, kFar);
    const float speed = length(velocity);
    if (speed > 1e-3F) emitter.direction = velocity;
    emitter.speed = {0.8F * speed, speed};
    emitter.spread = tamed(jet.spread, 0, 180);
    const sim::Vec3 color = tamed(jet.color, 0, 1);
    emitter.color = {color.x, color.y, color.z};
    emitter.size = {0.025F, 0.06F};
    emitter.brightness = {0.6F, 2};
  }
  sim::PlaneCollider floor;
  floor.position = {0, -0.4F, 0};
  floor.restitution = 0.3F;
  floor.friction = 0.4F;
  world.forces = {sim::Gravity{}};
  world.colliders = {floor};
  return world;
}

}  // namespace mote::lessons
