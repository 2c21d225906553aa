#pragma once

#include <string>

namespace mote::lessons {

// The text of docs/lessons.md: guide_opening.md, and then each lesson.
std::string guide_markdown();

}  // namespace mote::lessons
