#include "app/bench/contact_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/bench/usual_pile.h"
#include "app/bench/verify.h"
#include "sim/contacts/solver.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr std::int64_t kSettlingSteps = 120;

// The sample's box is 64 diameters wide. A larger pile than it holds gets a wider one, and stays as deep.
Pile pile_of(const sim::Backend& backend, std::uint64_t spheres) {
  constexpr double kMostInTheBox = 0x1p17;
  if (const std::uint64_t most = backend.is_cuda() ? 1U << 24U : 1U << 17U; spheres > most)
    throw Unavailable(fmt::format("a pile of more than {} spheres takes too long to settle", most));
  const double diameters = 64 * std::sqrt(std::max(static_cast<double>(spheres) / kMostInTheBox, 1.0));
  return {static_cast<std::uint32_t>(spheres), static_cast<float>(diameters) * Pile::kDiameter};
}

double depth_at(const Pile& pile, double packing) {
  return pile.spheres * std::numbers::pi / 6 * std::pow(Pile::kDiameter, 3) / packing /
         (pile.width * pile.width);
}

sim::World world_of(const Pile& pile) {
  const auto height = static_cast<float>(depth_at(pile, 0.45));
  sim::Emitter sand;
  sand.shape = sim::BoxShape{{pile.width - Pile::kDiameter, height, pile.width - Pile::kDiameter}};
  sand.position = sim::Vec3{0, (height + Pile::kDiameter) / 2, 0};
  sand.emission = sim::Burst{pile.spheres};
  sand.lifetime = {86400, 86400};
  sand.speed = {};
  sand.size = {Pile::kDiameter, Pile::kDiameter};
  sand.contacts = sim::Contacts{};
  sim::World world{.emitters = {sand}, .forces = {sim::Gravity{{0, Pile::kGravity, 0}}}, .colliders = {}};
  for (const sim::Vec3 normal : {sim::Vec3{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
    sim::PlaneCollider wall;
    wall.normal = normal;
    wall.position = normal * (normal.y > 0 ? 0 : -pile.width / 2);
    world.colliders.emplace_back(wall);
  }
  return world;
}

double mean_height(sim::Backend& backend, const Pile& pile, const float4* positions) {
  std::vector<float4> all(pile.spheres);
  backend.download(all.data(), positions, all.size() * sizeof(float4));
  double sum = 0;
  for (const float4 position : all) sum += position.y;
  return sum / pile.spheres;
}

struct SettledPile {
  SettledPile(sim::Backend& back_end, std::uint64_t spheres)
      : backend(back_end),
        pile(pile_of(backend, spheres)),
        solver(backend, world_of(pile)),
        state(solver.new_state()) {
    take_steps(kSettlingSteps);
  }

  void take_steps(std::int64_t steps) {
    for (; steps > 0; --steps) solver.step(state, state.time + sim::ticks_at_step(1));
  }

  [[nodiscard]] const float4* positions() const { return state.memory.spheres().points; }

  // Spheres that passed through each other would lie lower, and an unstable pile would stand higher.
  void verify(const float4* found, const char* what) const {
    const double expected = depth_at(pile, 0.6) / 2;
    verify_close(what, mean_height(backend, pile, found), expected, 0.12 + 0.5 * Pile::kDiameter / expected);
  }

  sim::Backend& backend;
  Pile pile;
  sim::Solver solver;
  sim::SphereState state;
};

}  // namespace

Result time_pile(sim::Backend& backend, std::uint64_t spheres) {
  SettledPile settled(backend, spheres);
  const double seconds = 1 / settled.state.pacing.rate;
  const Timing ms =
      measure(*backend.make_timer(), [&] { settled.solver.sub_step(settled.state, 0, seconds); });
  settled.verify(settled.positions(), "the pile's mean height");

  auto* make_usual = make_usual_pile_on_cpu;
#if MOTE_HAS_CUDA
  if (backend.is_cuda()) make_usual = make_usual_pile_on_cuda;
#endif
  // It starts in cell order, which suits its caches better than the sample's own order does.
  const std::unique_ptr<UsualPile> usual =
      make_usual(backend, settled.pile, settled.positions(), static_cast<float>(seconds));
  const double baseline_ms = measure(*backend.make_timer(), [&] { usual->step(); }).median;
  settled.verify(usual->positions(), "the baseline's mean height");
  return {.name = {}, .particles = spheres, .ms = ms, .baseline_ms = baseline_ms};
}

Result time_pile_second(sim::Backend& backend, std::uint64_t spheres) {
  SettledPile settled(backend, spheres);
  const Timing step = measure(*backend.make_timer(), [&] { settled.take_steps(1); });
  settled.verify(settled.positions(), "the pile's mean height");
  const auto steps = static_cast<double>(sim::World{}.steps_per_second);
  return {.name = {},
          .particles = spheres,
          .ms = {step.median * steps, step.lower_quartile * steps, step.upper_quartile * steps}};
}

// A sample is a whole second, because such a scene's cost changes as it plays.
Result time_second(sim::Backend& backend, const sim::World& world) {
  sim::Simulation simulation(world);
  const sim::PlainPages memory(backend, simulation.page_bytes());
  const std::unique_ptr<sim::Timer> timer = backend.make_timer();
  std::int64_t step = 0;
  const Timing ms = sample([&] {
    timer->start();
    for (const std::int64_t end = step + world.steps_per_second; step < end; ++step)
      simulation.advance(backend, memory.pages(), sim::ticks_at_step(step));
    timer->stop();
    return timer->wait_ms();
  });
  return {.name = {}, .particles = simulation.count_alive(backend, memory.pages()), .ms = ms};
}

}  // namespace mote::app
