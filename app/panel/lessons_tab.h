// The list of lessons, in the side panel.
#pragma once

#include <string>

namespace mote::app {

// A click puts the lesson's name in `clicked`.
void draw_lessons_tab(std::string& clicked);

}  // namespace mote::app
