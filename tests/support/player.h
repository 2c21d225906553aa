// Plays a world in plain memory, and brings its particles to the host.
#pragma once

#include <algorithm>
#include <cstring>

#include "sim/simulation.h"

namespace mote::test {

using Particles = std::vector<sim::Particle>;

class Player {
 public:
  Player(sim::Backend& backend, const sim::World& world, sim::Paging paging = sim::kPlainMemory)
      : backend_(backend),
        steps_per_second_(world.steps_per_second),
        simulation_(world, paging),
        memory_(backend, simulation_.page_bytes()) {}

  Player& to_step(std::int64_t step) { return to(sim::ticks_at_step(step)); }
  Player& to_seconds(double seconds) { return to(sim::ticks_at(seconds, steps_per_second_)); }

  Player& play(std::int64_t first_step, std::int64_t last_step) {
    for (std::int64_t step = first_step; step <= last_step; ++step) to_step(step);
    return *this;
  }

  // Every slot of one emitter, empty ones too.
  [[nodiscard]] Particles slots(std::size_t emitter = 0) const {
    Particles all;
    for (std::size_t index = 0; const sim::Segment& segment : simulation_.segments()) {
      const sim::Step& step = simulation_.launched()[index++];
      if (segment.emitter != emitter) continue;
      std::ranges::copy(download_particles(backend_, step, 0, segment.slots), std::back_inserter(all));
    }
    return all;
  }

  [[nodiscard]] Particles alive(std::size_t emitter = 0) const {
    Particles all = slots(emitter);
    std::erase_if(all, [](const sim::Particle& particle) { return !particle.alive(); });
    return all;
  }

  // Of every slot of the first emitter.
  [[nodiscard]] std::vector<sim::Tint> tints() const {
    const sim::Step& step = simulation_.launched().at(0);
    std::vector<sim::Tint> all(simulation_.segments().at(0).slots);
    backend_.download(all.data(), step.tints, all.size() * sizeof(sim::Tint));
    return all;
  }

  [[nodiscard]] sim::Motion only() const { return alive().at(0).motion(); }
  [[nodiscard]] std::uint64_t count() const { return simulation_.count_alive(backend_, memory_.pages()); }

 private:
  Player& to(sim::Ticks time) {
    simulation_.advance(backend_, memory_.pages(), time);
    return *this;
  }

  sim::Backend& backend_;
  std::int64_t steps_per_second_;
  sim::Simulation simulation_;
  sim::PlainPages memory_;
};

inline bool same_bits(const Particles& a, const Particles& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

// One particle that starts at time 0.
inline sim::World one_particle(sim::Vec3 position, sim::Vec3 velocity, std::int64_t steps_per_second) {
  sim::Emitter emitter;
  emitter.emission = sim::Burst{1};
  emitter.position = position;
  emitter.lifetime = {100, 100};
  emitter.speed = {length(velocity), length(velocity)};
  if (emitter.speed.low > 0) emitter.direction = velocity;
  return {.steps_per_second = steps_per_second, .emitters = {emitter}, .forces = {}, .colliders = {}};
}

inline sim::PlaneCollider wall(sim::Vec3 position = {}, sim::Vec3 normal = {0, 1, 0},
                               float restitution = 0.5F, float friction = 0) {
  sim::PlaneCollider plane;
  plane.position = position;
  plane.normal = normal;
  plane.restitution = restitution;
  plane.friction = friction;
  return plane;
}

inline sim::Emitter children_of(const sim::Emitter& parent, std::int64_t each, sim::Trigger on) {
  sim::Emitter children;
  children.name = parent.name + "-child";
  children.emission = sim::Children{each, parent.name, on};
  return children;
}

// Has a bit of everything in the plain tier.
inline sim::World busy_world(double rate = 3000) {
  sim::Emitter jet;
  jet.name = "jet";
  jet.shape = sim::SphereShape{0.3F};
  jet.position = {0, 1, 0};
  jet.emission = sim::Rate{rate};
  jet.lifetime = {1, 2.5F};
  jet.spread = 70;
  jet.speed = {1, 6};
  return {.emitters = {jet},
          .forces = {sim::Gravity{}, sim::Drag{0.3F}},
          .colliders = {wall({}, {0, 1, 0}, 0.4F, 0.2F), wall({1, 0, 0}, {-1, 0.3F, 0}, 0.8F)}};
}

}  // namespace mote::test
