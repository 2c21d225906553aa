#include <fmt/ranges.h>

#include "app/usage/usage.h"
#include "layout/text.h"

namespace mote::app {
namespace {

std::string spelling(const OptionUsage& option) {
  return std::string(layout::trim(fmt::format("{} {}", fmt::join(option.names, ", "), option.value)));
}

std::string synopsis(const CommandUsage& command) {
  std::string text;
  for (const OptionUsage& option : command.options) {
    if (option.required) {
      text +=
          option.names.empty() ? " " + option.value : fmt::format(" {} {}", option.names[0], option.value);
    } else if (option.names.empty()) {
      text += fmt::format(" [{}{}]", option.value, option.repeats ? "..." : "");
    }
  }
  return text + " [OPTIONS]";
}

std::string table_of(const CommandUsage& command) {
  const auto cell = [](const std::string& text) { return layout::replace_all(text, "|", "\\|"); };
  std::string table = "| Argument | Meaning |\n|---|---|\n";
  for (const OptionUsage& option : command.options) {
    table += fmt::format("| `{}` | {}{} |\n", cell(spelling(option)), cell(option.help),
                         option.repeats ? ". May be repeated" : "");
  }
  return table;
}

}  // namespace

std::string command_reference(const CommandUsage& program) {
  std::string page = fmt::format(
      "# Command reference\n\n{1}\n\n"
      "`{0} --reference` writes this page. Defaults are in brackets. [Commands](commands.md) has examples "
      "and "
      "exit statuses.\n\n{2}",
      program.name, program.help, table_of(program));
  for (const CommandUsage& command : program.commands) {
    page += fmt::format("\n## `{0} {1}`\n\n{2}.\n\n```\n{0} {1}{3}\n```\n\n{4}", program.name, command.name,
                        command.help, synopsis(command), table_of(command));
  }
  return page;
}

}  // namespace mote::app
