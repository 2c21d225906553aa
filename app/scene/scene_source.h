// A scene as the command line names it: a file or a built-in scene, with --set and --scale applied.
#pragma once

#include <filesystem>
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
std::string_view built_in_text(const std::string& name);

// Throws a BadInput that names the file.
std::string read_scene_file(const std::filesystem::path& path);

class SceneSource {
 public:
  // Throws BadInput if the file cannot be read or is not TOML.
  explicit SceneSource(const SceneRequest& request);
  // With `text` in place of what the file holds.
  SceneSource(const SceneRequest& request, std::string text);

  // Throws a BadInput that lists every problem, each with its file, line and key.
  [[nodiscard]] Scene load(const sim::MemoryBudget& budget = {}) const;
  // With the numbers that the file gives. They are checked as they would be at the scale.
  [[nodiscard]] Scene load_unscaled(const sim::MemoryBudget& budget) const;

  [[nodiscard]] const SceneRequest& request() const { return request_; }
  [[nodiscard]] const std::string& text() const;
  // The meshes and the like that it names, even if it is not valid.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  // The file's name with no folder or extension.
  [[nodiscard]] std::string title() const;

 private:
  struct Document;

  SceneRequest request_;
  std::shared_ptr<Document> document_;
};

}  // namespace mote::app
