// Every parameter of the scene, editable, with each problem shown at the value that causes it.
#pragma once

#include "app/view/live_scene.h"

namespace mote::app {

void draw_scene_tab(LiveScene& scene);

}  // namespace mote::app
