// Reads the meshes, vector fields and textures that a scene names.
#pragma once

#include <filesystem>
#include <vector>

namespace mote::app {

struct Scene;

// Fills in the content, or else the problem, of each sim::File that has a path and neither. Paths start from
// `folder`, and `built-in:NAME` is a file inside the program. Settings that name one file share its content.
// With nothing to load, it does not touch the disk.
void load_files(Scene& scene, const std::filesystem::path& folder);

// Each file once, whether it exists or not, with the buffers of those glTF files that have been read.
std::vector<std::filesystem::path> files_on_disk(const Scene& scene, const std::filesystem::path& folder);

}  // namespace mote::app
