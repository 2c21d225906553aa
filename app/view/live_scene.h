// A scene that is edited while it runs. The draft may be wrong; what runs never is.
#pragma once

#include <functional>
#include <optional>

#include "app/scene/scene.h"
#include "sim/validate.h"

namespace mote::app {

class LiveScene {
 public:
  // `scene` must be valid. What runs has `scale` times as many particles as the draft.
  explicit LiveScene(const Scene& scene, double scale = 1);

  Scene draft;

  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] const Scene& running() const { return running_; }
  [[nodiscard]] const std::vector<sim::Problem>& problems() const { return problems_; }

  // Validates the draft, and lets each part of it that is good take over: the world, the camera, the film.
  // A changed world is given to `load` first, which may refuse it by throwing Unavailable.
  void apply(const sim::MemoryBudget& budget, const std::function<void(const sim::World&)>& load);

 private:
  struct Refusal {
    sim::World world;
    std::string reason;
  };

  void take_world(const sim::World& world, const std::function<void(const sim::World&)>& load);

  double scale_;
  Scene running_;
  std::vector<sim::Problem> problems_;
  std::optional<Refusal> refusal_;
};

}  // namespace mote::app
