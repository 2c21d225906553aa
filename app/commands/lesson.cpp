#include "app/commands/lesson.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cctype>
#include <iostream>

#include "app/lessons/guide.h"
#include "app/lessons/terminal.h"
#include "layout/text.h"

namespace mote::app {
namespace {

void take_prediction(const lessons::Question& question) {
  std::fflush(stdout);
  for (std::string line;;) {
    fmt::print(stderr, "\nYour prediction (a, b or c), or Enter to reveal: ");
    if (!std::getline(std::cin, line) || layout::trim(line).empty()) return;
    const std::string_view word = layout::trim(line);
    const auto choice = static_cast<std::size_t>(std::tolower(static_cast<unsigned char>(word[0])) - 'a');
    if (word.size() > 1 || choice >= question.choices.size()) continue;
    fmt::print("\n{}\n", question.response_to(choice));
    return;
  }
}

int run_lesson(const LessonOptions& options, Platform& platform) {
  if (options.name == lessons::kPlayground)
    throw BadInput("the playground needs the window: mote view --lesson playground");
  const lessons::Lesson& lesson = lessons::find_lesson(options.name);
  const sim::SelectedBackend selected = open_backend(options.backend, platform);
  const std::unique_ptr<lessons::Gpu> gpu = lessons::open_gpu(*selected.backend);
  if (options.fault_this_process) {
    if (!gpu) throw Unavailable("there is no GPU to fault");
    lessons::fault_this_process(*gpu);
    return kSuccess;
  }

  const lessons::Outcomes outcomes = lessons::run(lesson, {gpu.get()});
  if (options.json) {
    fmt::print("{}", lessons::outcomes_json(lesson, outcomes));
  } else {
    fmt::print("{}", lessons::opening_text(lesson, wants_color()));
    if (options.predict.value_or(isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0))
      take_prediction(lesson.question);
    fmt::print("{}", lessons::reveal_text(lesson, outcomes, wants_color()));
  }
  int status = kSuccess;
  for (const lessons::Variant variant : lessons::kVariants) {
    if (outcomes[variant].source != lessons::Source::failed) continue;
    tell(fmt::format("{} ({}) could not run: {}", lesson.name, name_of(variant), outcomes[variant].detail));
    status = kFailure;
  }
  return status;
}

}  // namespace

int run_command(const LessonOptions& options, Platform& platform) {
  if (options.decode) {
    fmt::print("{}", lessons::decoded_text(*options.decode));
  } else if (options.guide) {
    fmt::print("{}", lessons::guide_markdown());
  } else if (options.name.empty()) {
    fmt::print("{}", options.json ? lessons::list_json() : lessons::list_text());
  } else {
    return run_lesson(options, platform);
  }
  return kSuccess;
}

}  // namespace mote::app
