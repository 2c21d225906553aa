// Brings the text of a scene file up to date, and touches only what differs. So comments, the order of keys,
// spacing and line endings stay as the user wrote them.
#pragma once

#include <string>

namespace mote::app {

struct Scene;

// The result has been read back as `scene`. Throws Unavailable if that cannot be reached.
std::string patch_scene(std::string text, const Scene& scene);

}  // namespace mote::app
