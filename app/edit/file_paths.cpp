#include "app/edit/file_paths.h"

#include <cstdlib>

#include "app/assets/asset.h"
#include "app/assets/for_each_file.h"
#include "app/scene/scene.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

// With links followed, since ".." leads out of the folder that a link points to.
fs::path real_folder(const fs::path& folder) {
  std::error_code unreadable;
  const fs::path absolute = fs::absolute(folder.empty() ? "." : folder, unreadable);
  const fs::path real = fs::weakly_canonical(absolute, unreadable);
  return unreadable ? absolute : real;
}

bool starts_from_the_scene(const std::string& path) {
  return !path.starts_with(kBuiltIn) && fs::path(path).is_relative();
}

}  // namespace

fs::path typed_path(const std::string& text) {
  const char* home = std::getenv("HOME");
  return home != nullptr && text.starts_with("~/") ? home + text.substr(1) : text;
}

std::string path_from(const fs::path& folder, const fs::path& file) {
  return (real_folder(file.parent_path()) / file.filename()).lexically_proximate(real_folder(folder));
}

void move_paths(Scene& scene, const fs::path& from, const fs::path& to) {
  if (real_folder(from) == real_folder(to)) return;
  for_each_file(scene, [&](auto& file) {
    if (starts_from_the_scene(file.path)) file.path = path_from(to, from / file.path);
  });
}

Scene with_absolute_paths(Scene scene, const fs::path& folder) {
  for_each_file(scene, [&](auto& file) {
    if (starts_from_the_scene(file.path)) file.path = real_folder(folder) / file.path;
  });
  return scene;
}

void forget_files(Scene& scene) {
  for_each_file(scene, [](auto& file) { file = {file.path}; });
}

}  // namespace mote::app
