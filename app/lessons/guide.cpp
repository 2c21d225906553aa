#include "app/lessons/guide.h"

#include <fmt/format.h>

#include "app/lessons/lesson.h"
#include "layout/text.h"

namespace mote::lessons {
namespace {

std::string listing(const Lesson& lesson, Variant variant) {
  std::string text = "```cpp\n";
  for (const CodeLine& line : code_of(lesson, variant)) text += line.text + '\n';
  return text + "```\n";
}

std::string chapter(const Lesson& lesson) {
  std::string text =
      fmt::format("\n## {0}\n\n**{1}.** {2}\n\n{3}\n**Predict.** {4}\n\n", lesson.name, lesson.title,
                  lesson.symptom, listing(lesson, Variant::broken), lesson.question.text);
  for (const char* choice : lesson.question.choices) text += fmt::format("- {}\n", choice);
  return text + fmt::format(
                    "\n![{0} in the window](images/lesson-{0}.png)\n\n**Answer.** {1}.\n\n**Cause.** {2}\n\n"
                    "**Fix.** {3}\n\n{4}\n**How it is staged.** {5}\n\n**In `observed`:** {6}.\n",
                    lesson.name, lesson.question.choices.at(lesson.question.answer), lesson.cause, lesson.fix,
                    listing(lesson, Variant::fixed), lesson.staging, lesson.observed);
}

}  // namespace

std::string guide_markdown() {
  std::string contents = "| Lesson | Subject |\n|---|---|";
  std::string chapters;
  for (const Lesson& lesson : all_lessons()) {
    contents += fmt::format("\n| [`{0}`](#{0}) | {1} |", lesson.name, lesson.title);
    chapters += chapter(lesson);
  }
  return layout::replace_all(std::string(lesson_file("guide_opening.md")), "@CONTENTS@", contents) + chapters;
}

}  // namespace mote::lessons
