// Scenes as text: as a file, and as the reference page of every key.
#pragma once

#include <string>

#include "app/scene/scene.h"

namespace mote::app {

// Every key is written, so the file keeps its meaning if a default changes. Reading it back is exact.
std::string write_scene(const Scene& scene);

// The Markdown of docs/scene-reference.md.
std::string scene_reference();

}  // namespace mote::app
