// A scene as the command line names it: a file or a built-in scene, with --set and --scale applied.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/scene/scene.h"
#include "sim/validate.h"

namespace mote::app {

constexpr std::size_t kMaxSceneBytes = 4U << 20U;
constexpr const char* kDefaultScene = "fountain";

struct SceneRequest {
  std::string name = kDefaultScene;
  std::vector<std::string> settings;
  double scale = 1;
};

std::vector<std::string> built_in_scenes();

class SceneSource {
 public:
  // Throws BadInput if the file cannot be read or is not TOML.
  explicit SceneSource(const SceneRequest& request);

  // Throws a BadInput that lists every problem, each with its file, line and key.
  [[nodiscard]] Scene load(const sim::MemoryBudget& budget = {}) const;

  // The file's name with no folder or extension.
  [[nodiscard]] std::string title() const;

 private:
  struct Document;

  SceneRequest request_;
  std::shared_ptr<Document> document_;
};

}  // namespace mote::app
