// The paths in a scene, which start from the scene file's folder. An empty folder is the current one.
#pragma once

#include <filesystem>
#include <string>

namespace mote::app {

struct Scene;

// With "~/" for the home folder, as a shell would have it.
std::filesystem::path typed_path(const std::string& text);

// What a scene in `folder` has to say to name `file`.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

// Keeps each relative path on its file, when the scene goes to another folder.
void move_paths(Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to);

// For a scene that is to be read with no folder to start from.
Scene with_absolute_paths(Scene scene, const std::filesystem::path& folder);

// Makes load_files() read them again.
void forget_files(Scene& scene);

}  // namespace mote::app
