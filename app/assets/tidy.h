// Assimp reads much of what is cut off or damaged without a word, and skips lines that are only unusual, such
// as indented ones. Each of these checks that a file is whole and within the limits, and gives its geometry
// in a form that Assimp reads rightly. They throw BadInput.
#pragma once

#include <string>
#include <string_view>

namespace mote::app {

std::string tidy_obj(std::string_view bytes);
std::string tidy_ply(std::string_view bytes);
std::string tidy_stl(std::string_view bytes);
std::string tidy_gltf(std::string_view bytes);
std::string tidy_glb(std::string_view bytes);

}  // namespace mote::app
