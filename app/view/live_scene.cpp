#include "app/view/live_scene.h"

#include "sim/error.h"

namespace mote::app {

LiveScene::LiveScene(const Scene& scene, double scale) : draft(scene), scale_(scale), running_(scene) {
  if (scale_ != 1) sim::scale_particles(running_.world, scale_);
}

void LiveScene::apply(const sim::MemoryBudget& budget, const std::function<void(const sim::World&)>& load) {
  sim::Validator validator;
  validator.check(draft.world);
  std::optional<sim::World> scaled;
  if (scale_ != 1 && validator.problems().empty()) {
    sim::scale_particles(scaled.emplace(draft.world), scale_);
    validator.check(*scaled);
  }
  const sim::World& world = scaled ? *scaled : draft.world;
  validator.check_together(world, budget);
  const bool world_is_good = validator.problems().empty();

  const sim::KeyPath root;
  const auto take_if_good = [&]<class Part>(const Part& edited, Part& running) {
    const std::size_t before = validator.problems().size();
    validator.check(edited, {}, root / Part::kName);
    if (validator.problems().size() == before) running = edited;
  };
  take_if_good(draft.camera, running_.camera);
  take_if_good(draft.film, running_.film);
  problems_ = validator.problems();
  if (world_is_good && world != running_.world) take_world(world, load);
}

void LiveScene::take_world(const sim::World& world, const std::function<void(const sim::World&)>& load) {
  if (!refusal_ || refusal_->world != world) {
    try {
      load(world);
      running_.world = world;
      return;
    } catch (const Unavailable& error) {
      // Another program has taken the memory that the budget counted on.
      refusal_ = {world, error.what()};
      load(running_.world);
    }
  }
  problems_.push_back({"", refusal_->reason});
}

}  // namespace mote::app
