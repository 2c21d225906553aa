#include "layout/fix/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "layout/conditionals.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

struct Declaration {
  std::size_t start;
  std::size_t name;
};

std::optional<Declaration> find_declaration(const std::string& line, const std::string& member) {
  const std::string name = member.substr(member.rfind(':') + 1);
  for (std::size_t at = find_word(line, name); at != kNowhere; at = find_word(line, name, at + 1)) {
    const std::size_t next = line.find_first_not_of(" \t", at + name.size());
    if (next == kNowhere || !contains(";,[={:", line.substr(next, 1))) continue;
    std::size_t start = line.find_last_of(";{}", at) + 1;
    for (const std::string_view label : {"public:", "protected:", "private:"}) {
      if (const std::size_t found = line.rfind(label, at); found != kNowhere)
        start = std::max(start, found + label.size());
    }
    start = line.find_first_not_of(" \t", start);
    if (start < at) return Declaration{start, at};
  }
  return std::nullopt;
}

}  // namespace

bool align_member(std::string& line, const std::string& member, std::size_t alignment) {
  const auto declaration = find_declaration(line, member);
  if (!declaration) return false;
  // In front, it would apply to every name in `float x, y;`.
  const std::size_t end = line.find(';', declaration->name);
  const std::string_view text = std::string_view(line).substr(declaration->start, end - declaration->start);
  if (contains(text.substr(text.rfind('>') + 1), ",")) {
    line.insert(line.find_first_of(" \t;,[={:", declaration->name), fmt::format(" alignas({})", alignment));
  } else {
    line.insert(declaration->start, fmt::format("alignas({}) ", alignment));
  }
  return true;
}

bool align_struct(std::string& line, std::size_t alignment) {
  // The last before the brace, since `template <class T>` may come first.
  const std::string head = line.substr(0, line.find('{'));
  std::size_t end = 0;
  for (const std::string_view keyword : {"struct", "class", "union"}) {
    for (std::size_t at = find_word(head, keyword); at != kNowhere; at = find_word(head, keyword, at + 1)) {
      end = std::max(end, at + keyword.size());
    }
  }
  if (end != 0) line.insert(end, fmt::format(" alignas({})", alignment));
  return end != 0;
}

bool retype_member(std::string& line, const std::string& member, const std::string& type) {
  const auto declaration = find_declaration(line, member);
  if (declaration) line.replace(declaration->start, declaration->name - declaration->start, type + " ");
  return declaration.has_value();
}

bool make_unconditional(std::vector<std::string>& lines, std::size_t index) {
  for (const Conditional& directives : conditionals(lines)) {
    if (index <= directives.front() || index > directives.back()) continue;
    const auto kept_end = std::ranges::lower_bound(directives, index);
    for (std::size_t line = directives.front(); line <= directives.back(); ++line) {
      if (line <= *(kept_end - 1) || line >= *kept_end) lines[line].clear();
    }
    return true;
  }
  return false;
}

}  // namespace mote::layout
