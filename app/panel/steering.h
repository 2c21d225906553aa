// The mouse on the camera: orbit, pan and zoom.
#pragma once

#include "app/edit/history.h"
#include "app/edit/keys.h"

namespace mote::app {

// The camera after this frame's mouse. An animation keeps its shape, since all its keys move together, unless
// the scene is paused on one of them.
KeyedCamera steered(KeyedCamera camera, Moment now, float picture_height, bool left_button_is_taken);

}  // namespace mote::app
