// The command line as plain data, taken from its one definition in cli.cpp, and what is made from that.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace mote::app {

struct OptionUsage {
  std::vector<std::string> names;  // with their dashes; a positional argument has none
  // Empty for a flag. Otherwise alternatives such as "NAME|playground": placeholders are in capitals.
  std::string value;
  std::string help;
  bool required = false;
  bool repeats = false;
};

struct CommandUsage {
  std::string name;
  std::string help;
  std::vector<OptionUsage> options;
  std::vector<CommandUsage> commands;
};

// The text of docs/command-reference.md.
std::string command_reference(const CommandUsage& program);

// What may stand for the last of `words`, which follow the program's name. The scripts in
// packaging/completion read the answer: a line that says `files`, `folders` or `words`, for what the shell
// should add by itself, and then a line for each candidate, with a tab before any description.
std::string completions(const CommandUsage& program, std::span<const std::string> words);

}  // namespace mote::app
