#include <glm/trigonometric.hpp>

#include "app/bench/cases.h"
#include "sim/look.h"

namespace mote::app {
namespace {

constexpr int kColorKeys = 9;     // a curve blends in sRGB, and the workload in linear light
constexpr float kTotalArea = 20;  // square metres of particle, which makes a well exposed picture

sim::Emitter jet_of(const Fountain& fountain) {
  sim::Emitter jet;
  jet.position = {0, Fountain::kNozzleHeight, 0};
  jet.lifetime = {fountain.shortest_life, fountain.longest_life};
  jet.spread = Fountain::kSpreadDegrees;
  jet.speed = {Fountain::kSlowest, Fountain::kFastest};
  jet.draw = sim::Draw::points;
  jet.size.low = jet.size.high = std::sqrt(kTotalArea / static_cast<float>(fountain.particles));
  jet.opacity_over_life = {{0}, {1}};
  jet.color_over_life = {};
  for (int key = 0; key < kColorKeys; ++key) {
    const float life = jet.color_over_life.times.emplace_back(static_cast<float>(key) / (kColorKeys - 1));
    const sim::Vec3 light = mad(Fountain::kOld - Fountain::kYoung, life, Fountain::kYoung);
    const auto encoded = [](float linear) { return std::min(sim::linear_to_srgb(linear), 1.0F); };
    jet.color_over_life.values.push_back({encoded(light.x), encoded(light.y), encoded(light.z)});
  }
  return jet;
}

}  // namespace

sim::World world_of(const Fountain& fountain) {
  sim::PlaneCollider floor;
  floor.restitution = Fountain::kRestitution;
  sim::World world{.steps_per_second = Fountain::kStepsPerSecond,
                   .emitters = {fountain.emitters, jet_of(fountain)},
                   .forces = {sim::Gravity{{0, Fountain::kGravity, 0}}, sim::Drag{Fountain::kDrag}},
                   .colliders = {floor}};
  if (fountain.swirls)
    world.forces.emplace_back(
        sim::CurlNoise{Fountain::kSwirlStrength, Fountain::kSwirlSize, Fountain::kOctaves, 0.5F, 0});
  for (std::uint64_t index = 0; sim::Emitter& jet : world.emitters) {
    jet.name = "jet-" + std::to_string(index);
    jet.emission = sim::Count{static_cast<std::int64_t>((fountain.particles + index++) / fountain.emitters)};
  }
  return world;
}

Scene scene_of(const Fountain& fountain, const Shot& shot) {
  return {.world = world_of(fountain),
          .camera =
              render::Camera{.target = {0, Fountain::kTargetHeight, 0},
                             .distance = shot.distance,
                             .pitch = Fountain::kPitchDegrees,
                             .field_of_view = glm::degrees(2 * std::atan(0.5F / Fountain::kFocalOverHeight))},
          .film = {}};
}

}  // namespace mote::app
