// A lesson: its text, its code and its experiment. Names in the text stand in `backticks`.
#pragma once

#include <span>
#include <string_view>

#include "app/lessons/experiments.h"

namespace mote::lessons {

// Predict, then reveal.
struct Question {
  const char* text;
  std::array<const char*, 3> choices;
  std::size_t answer;

  [[nodiscard]] std::string response_to(std::size_t choice) const {
    return std::string(choice == answer ? "Right: " : "Not quite. The answer is: ") + choices.at(answer);
  }
};

// What a lesson shows besides its code, bytes and values.
enum class Exhibit : std::uint8_t { nothing, particles, color_ramp, decoder, speeds };

struct Lesson {
  const char* name;
  const char* title;
  const char* symptom;
  Question question;
  const char* cause;
  const char* fix;
  const char* staging;   // how the fault is made to happen here, and what the picture shows
  const char* observed;  // what the numbers in the JSON are
  Exhibit exhibit;
  Experiment* experiment;
  bool uses_gl = false;  // and so must run on the thread of the window's context
};

// It is listed with the lessons, but has no text and nothing to run.
constexpr std::string_view kPlayground = "playground";
constexpr const char* kPlaygroundTitle = "Build a struct, and see what each side makes of it";

std::span<const Lesson> all_lessons();

// Throws a BadInput that lists the names.
const Lesson& find_lesson(std::string_view name);

// Never throws: what goes wrong is in the outcomes, so one lesson cannot take the others down.
Outcomes run(const Lesson& lesson, const Lab& lab);

// A file of code/, or the opening of the guide.
std::string_view lesson_file(std::string_view name);

struct CodeLine {
  std::string text;
  bool differs;  // the other variant does not have it
};

// The marked lines of the lesson's file in code/.
std::vector<CodeLine> code_of(const Lesson& lesson, Variant variant);

}  // namespace mote::lessons
