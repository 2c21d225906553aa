// Replay, seeking, edits and refusals, for spheres that touch.
#include <gmock/gmock.h>
#include <omp.h>

#include <functional>

#include "sim/contacts/history.h"
#include "sim/validate.h"
#include "tests/support/backends.h"
#include "tests/support/spheres.h"

namespace mote::test {
namespace {

using sim::ticks_at_step;

class ContactHistory : public OnBackend {};
MOTE_ON_BOTH_BACKENDS(ContactHistory);

// Spheres of two kinds are born, grow, rub and die in it.
sim::World tumbling(std::int64_t count) {
  sim::World world = pile_world(count, 0.6F);
  sim::Emitter& rain =
      world.emitters.emplace_back(spheres("rain", 0, {0, 0.5F, 0}, {0.2F, 0, 0.2F}, {0.5F, 0.6F, 5}));
  rain.emission = sim::Rate{150};
  rain.lifetime = {0.3F, 0.6F};
  rain.size = {0.04F, 0.09F};
  return world;
}

TEST_P(ContactHistory, SeekingGivesTheBitsOfPlaying) {
  const sim::World world = tumbling(300);
  Player played(backend(), world);
  const Particles early = played.play(0, 47).slots();
  const Particles between = played.to_seconds(0.79).slots();
  const Particles late = played.play(48, 100).slots();
  EXPECT_FALSE(same_bits(early, between));

  Player sought(backend(), world);
  EXPECT_TRUE(same_bits(sought.to_step(100).slots(), late));
  EXPECT_TRUE(same_bits(sought.to_seconds(0.79).slots(), between));
  EXPECT_TRUE(same_bits(sought.to_step(47).slots(), early));
  EXPECT_TRUE(same_bits(sought.to_step(3).to_step(100).slots(), late));
}

TEST_P(ContactHistory, ReplayIsExactAtAnyThreadCount) {
  const auto run_on = [&](int threads, std::int64_t count, std::int64_t step) {
    const int usual = omp_get_max_threads();
    omp_set_num_threads(threads);
    sim::World world = tumbling(count);
    world.emitters[0].shape = sim::BoxShape{{4, 0.8F, 4}};
    world.emitters[0].position = sim::Vec3{0, 0.4F, 0};
    world.colliders = {tub(4)};
    Particles slots = Player(backend(), world).to_step(step).slots();
    omp_set_num_threads(usual);
    return slots;
  };
  // Enough for the threads to share the sort too.
  EXPECT_TRUE(same_bits(run_on(1, 60'000, 6), run_on(3, 60'000, 6)));
}

TEST_P(ContactHistory, CheckpointsKeepToTheirBudgetAndShortenASeek) {
  sim::History history(backend(), pile_world(20, 0.3F), 4 * 20 * sim::Spheres::kBytesEach);
  history.slots_at(ticks_at_step(1000), "sand");
  EXPECT_THAT(history.checkpoints(), testing::AllOf(testing::Ge(2U), testing::Le(4U)));
  for (const std::int64_t step : {900, 300, 990}) {
    const std::uint64_t before = history.steps_taken();
    history.slots_at(ticks_at_step(step), "sand");
    EXPECT_LT(history.steps_taken() - before, 250U) << step;
  }
}

TEST_P(ContactHistory, AnImpatientSeekComesBackWithItsProgress) {
  sim::Simulation simulation(pile_world(20, 0.3F));
  for (std::int64_t step = 0; step <= 5; ++step)
    EXPECT_TRUE(simulation.approach(backend(), ticks_at_step(5), -1) == ticks_at_step(step)) << step;
  EXPECT_TRUE(sim::Simulation(busy_world()).approach(backend(), ticks_at_step(500), -1) ==
              ticks_at_step(500));
}

TEST_P(ContactHistory, ADraggedColliderShovesTheSpheresAndARewindReplaysTheEditedWorld) {
  sim::World world = pile_world(300, 0.6F);
  sim::SphereCollider ball;
  ball.radius = 0.12F;
  ball.position = sim::Vec3{-0.5F, 0.1F, 0};
  world.colliders.emplace_back(ball);
  sim::Simulation simulation(world);
  const sim::PlainPages memory(backend(), simulation.page_bytes());
  const auto at = [&](std::int64_t step) {
    simulation.advance(backend(), memory.pages(), ticks_at_step(step));
    return download_particles(backend(), simulation.launched()[0], 0, 300);
  };
  const auto drag_by = [&](float metres) {
    ball.position.value.x += metres;
    world.colliders.back() = ball;
    sim::Simulation edited(world);
    edited.carry_on_from(simulation);
    simulation = std::move(edited);
  };

  const Particles resting = at(120);
  drag_by(0.02F);
  EXPECT_TRUE(same_bits(at(120), resting));
  Particles shoved;
  for (std::int64_t step = 121; step < 145; ++step) {
    drag_by(0.02F);
    shoved = at(step);
    ASSERT_LT(top_speed(shoved), 5) << step;
    for (const sim::Particle& particle : shoved) {
      ASSERT_TRUE(particle.alive());
      ASSERT_GT(length(particle.motion().position - ball.position.value), 0.12F + 0.47F * kDiameter);
    }
  }
  EXPECT_GT(top_speed(shoved), 1) << "the ball moves at 1.2 m/s";
  at(100);
  EXPECT_TRUE(same_bits(at(144), Player(backend(), world).to_step(144).slots()));
}

TEST(ContactRules, WhatCannotHaveContactsIsRefusedByName) {
  const auto problem_after = [](const std::function<void(sim::Emitter&, sim::Emitter&)>& change) {
    sim::World world = tumbling(10);
    change(world.emitters[0], world.emitters[1]);
    sim::Validator validator;
    validator.check(world);
    validator.check_together(world, {.bytes = 1e9});
    return validator.problems().empty() ? ""
                                        : validator.problems()[0].key + ": " + validator.problems()[0].reason;
  };
  using testing::StartsWith;
  EXPECT_EQ(problem_after([](auto&, auto&) {}), "");
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.draw = sim::Draw::points; }),
              StartsWith("emitter[0].draw: points"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.trail = 1; }), StartsWith("emitter[0].trail"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.size = {}; }),
              StartsWith("emitter[0].size: with contacts"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.size = {1, 1}; }),
              StartsWith("emitter[1].size: spheres that touch"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.start = -1e6; }), StartsWith("emitter[0].start"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.contacts->restitution = 2; }),
              StartsWith("emitter[0].contacts.restitution"));
  EXPECT_THAT(problem_after([](auto& sand, auto&) { sand.emission = sim::Burst{5'000'000}; }),
              testing::HasSubstr("of memory"));
  EXPECT_THAT(problem_after([](auto&, auto& rain) { rain.emission = sim::Children{2, "sand"}; }),
              testing::HasSubstr("cannot have children"));
  EXPECT_THAT(problem_after([](auto& sand, auto& rain) {
                sand.contacts.reset();
                rain.emission = sim::Children{2, "sand"};
              }),
              testing::HasSubstr("children cannot have contacts"));
}

}  // namespace
}  // namespace mote::test
