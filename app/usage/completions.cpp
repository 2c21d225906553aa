#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "app/lessons/lesson.h"
#include "app/scene/scene_source.h"
#include "app/usage/usage.h"

namespace mote::app {
namespace {

class Candidates {
 public:
  explicit Candidates(std::string typed) : typed_(std::move(typed)) {}

  void add(std::string_view word, std::string_view help = {}) {
    if (word.starts_with(typed_)) lines_ += fmt::format("{}{}{}\n", word, help.empty() ? "" : "\t", help);
  }

  void add_names(const CommandUsage& command) {
    for (const OptionUsage& option : command.options) {
      for (const std::string& name : option.names) add(name, option.help);
    }
  }

  void add_values(const OptionUsage& option) {
    std::istringstream alternatives(option.value);
    for (std::string word; std::getline(alternatives, word, '|');) add_meaning_of(word);
  }

  [[nodiscard]] std::string text() const { return fmt::format("{}\n{}", left_to_shell_, lines_); }

 private:
  void add_meaning_of(const std::string& word) {
    if (word == "SCENE") {
      for (const std::string& scene : built_in_scenes()) add(scene, "A built-in scene");
      left_to_shell_ = "files";
    } else if (word == "NAME") {
      for (const lessons::Lesson& lesson : lessons::all_lessons()) add(lesson.name, lesson.title);
    } else if (word.starts_with("FILE") || word == "PATH" || word == "CXX") {
      left_to_shell_ = "files";
    } else if (word == "DIR") {
      left_to_shell_ = "folders";
    } else if (std::ranges::none_of(word, [](unsigned char letter) { return std::isupper(letter) != 0; })) {
      add(word);
    }
  }

  std::string typed_;
  std::string lines_;
  const char* left_to_shell_ = "words";
};

// "--option=value" becomes two words, whether the shell passed it whole or, as bash does, cut at each "=".
std::vector<std::string> with_values_apart(std::span<const std::string> words) {
  std::vector<std::string> whole;
  bool follows_sign = false;
  for (const std::string& word : words) {
    if (whole.empty() || (word != "=" && !follows_sign)) whole.emplace_back();
    whole.back() += word;
    follows_sign = word == "=";
  }
  std::vector<std::string> apart;
  for (const std::string& word : whole) {
    const std::size_t sign = word.starts_with("--") ? word.find('=') : std::string::npos;
    apart.push_back(word.substr(0, sign));
    if (sign != std::string::npos) apart.push_back(word.substr(sign + 1));
  }
  return apart;
}

const OptionUsage* option_with_value(const CommandUsage& command, const std::string& name) {
  const auto found = std::ranges::find_if(command.options, [&name](const OptionUsage& option) {
    return !option.value.empty() && std::ranges::count(option.names, name) > 0;
  });
  return found == command.options.end() ? nullptr : &*found;
}

void add_for_command(const CommandUsage& command, std::span<const std::string> before, bool typed_dash,
                     Candidates& candidates) {
  const OptionUsage* awaits_value = nullptr;
  bool has_positional = false;
  for (const std::string& word : before) {
    if (awaits_value == nullptr && !word.starts_with('-')) has_positional = true;
    awaits_value = awaits_value == nullptr ? option_with_value(command, word) : nullptr;
  }
  const auto positional = std::ranges::find_if(command.options, [has_positional](const OptionUsage& option) {
    return option.names.empty() && (option.repeats || !has_positional);
  });
  if (awaits_value != nullptr) {
    candidates.add_values(*awaits_value);
  } else if (typed_dash || positional == command.options.end()) {
    candidates.add_names(command);
  } else {
    candidates.add_values(*positional);
  }
}

}  // namespace

std::string completions(const CommandUsage& program, std::span<const std::string> words) {
  std::vector<std::string> before = with_values_apart(words);
  const std::string typed = before.empty() ? "" : before.back();
  if (!before.empty()) before.pop_back();

  Candidates candidates(typed);
  auto command = program.commands.begin();  // the one that may be left out
  if (before.empty()) {
    if (typed.starts_with('-')) candidates.add_names(program);
    for (const CommandUsage& each : program.commands) candidates.add(each.name, each.help);
  } else if (const auto named = std::ranges::find(program.commands, before.front(), &CommandUsage::name);
             named != program.commands.end()) {
    command = named;
    before.erase(before.begin());
  }
  add_for_command(*command, before, typed.starts_with('-'), candidates);
  return candidates.text();
}

}  // namespace mote::app
