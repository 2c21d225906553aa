#include "layout/compile/flags.h"

#include <algorithm>
#include <array>
#include <utility>

#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

constexpr std::array<std::string_view, 5> kPathOptions{"-I", "-isystem", "-iquote", "-idirafter", "-include"};

bool awaits_value(std::string_view flag) {
  return flag == "-D" || flag == "-U" || flag == "-std=" || std::ranges::count(kPathOptions, flag) != 0;
}

}  // namespace

Flags split_command(std::string_view command) {
  Flags words;
  bool in_word = false;
  char quote = '\0';
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (quote == '\0' && trim(command.substr(at, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes = character == '\\' && at + 1 < command.size() &&
                         (quote == '\0' || (quote == '"' && contains("\"\\$`", command.substr(at + 1, 1))));
    if (escapes) {
      words.back() += command[++at];
    } else if (quote == '\0' && (character == '"' || character == '\'')) {
      quote = character;
    } else if (character == quote) {
      quote = '\0';
    } else {
      words.back() += character;
    }
  }
  return words;
}

Flags normalise_flags(const Flags& flags, const std::filesystem::path& base) {
  Flags normal;
  for (auto next = flags.begin(); next != flags.end(); ++next) {
    std::string flag = *next;
    if (flag == "-std" || flag == "--std") flag += '=';
    if (flag.starts_with("--std=")) flag.erase(0, 1);
    if (awaits_value(flag)) {
      ++next;
      if (next == flags.end() || next->empty()) throw InputError(flag + " needs a value");
      flag += *next;
    }
    if (const auto with_path = as_path_flag(flag)) {
      std::string path = with_path->path;
      if (path.starts_with('=')) path.erase(0, 1);  // nvcc's spelling
      // A forced include that is not here is left for the include path to find.
      const bool searched = with_path->option == "-include" && !exists(base / path);
      flag = with_path->option + (searched ? path : weakly_canonical(base / path).string());
    }
    normal.push_back(flag);
  }
  return normal;
}

std::optional<PathFlag> as_path_flag(std::string_view flag) {
  for (const std::string_view option : kPathOptions) {
    if (flag.starts_with(option)) return PathFlag{std::string(option), flag.substr(option.size())};
  }
  return std::nullopt;
}

bool is_macro_flag(std::string_view flag) { return flag.starts_with("-D") || flag.starts_with("-U"); }

bool is_standard_flag(std::string_view flag) { return flag.starts_with("-std="); }

}  // namespace mote::layout
