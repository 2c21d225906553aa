// Lessons as text and as JSON.
#pragma once

#include "app/lessons/lesson.h"

namespace mote::lessons {

std::string list_text();
std::string list_json();

// The symptom, the code and the question: all that may be seen before predicting.
std::string opening_text(const Lesson& lesson, bool colored);
// The answer, both runs, the cause and the fix.
std::string reveal_text(const Lesson& lesson, const Outcomes& outcomes, bool colored);

std::string outcomes_json(const Lesson& lesson, const Outcomes& outcomes);

// `value` in every form. Throws BadInput.
std::string decoded_text(std::string_view value);

}  // namespace mote::lessons
