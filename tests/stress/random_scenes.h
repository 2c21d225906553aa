// Random valid scenes and edits. They come from the `describe` declarations, so a new key needs no code here.
#pragma once

#include <random>

#include "app/scene/scene.h"
#include "tests/support/workspace.h"

namespace mote::test {

// Roughly how many times a particle is stepped to reach this time from nothing.
double work_to_reach(const sim::World& world, double seconds);

class RandomScenes {
 public:
  // Scenes take at most `most_work` to reach 1 s, or step kSteps if that is later.
  static constexpr std::int64_t kSteps = 24;

  // Writes the files that scenes name into `folder`.
  RandomScenes(const Workspace& folder, double most_work);

  // `wildness` is the share of numbers that come from anywhere in their valid range, and most of all from its
  // ends. The others stay within their sliders.
  app::Scene scene(std::uint64_t seed, double wildness);

  // Changes one setting, or one item of a list. A try that breaks a rule changes nothing.
  void edit(app::Scene& scene);

 private:
  double most_work_;
  double wildness_ = 0;
  std::mt19937_64 random_;
  app::Scene with_files_;
};

}  // namespace mote::test
