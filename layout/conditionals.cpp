#include "layout/conditionals.h"

#include <algorithm>
#include <cstdint>

#include "layout/text.h"

namespace mote::layout {
namespace {

enum class Directive : std::uint8_t { none, opens, divides, closes };

Directive directive_of(const std::string& line) {
  if (!trim(line).starts_with('#')) return Directive::none;
  const std::string_view word = trim(trim(line).substr(1));
  if (word.starts_with("if")) return Directive::opens;
  if (word.starts_with("el")) return Directive::divides;
  return word.starts_with("endif") ? Directive::closes : Directive::none;
}

}  // namespace

std::vector<Conditional> conditionals(const std::vector<std::string>& lines) {
  std::vector<Conditional> open;
  std::vector<Conditional> closed;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Directive directive = directive_of(lines[index]);
    if (directive == Directive::opens) open.emplace_back();
    if (directive == Directive::none || open.empty()) continue;
    open.back().push_back(index);
    if (directive == Directive::closes) {
      closed.push_back(open.back());
      open.pop_back();
    }
  }
  return closed;
}

std::vector<Conditional> cuda_conditionals(const std::vector<std::string>& lines) {
  std::vector<Conditional> found = conditionals(lines);
  std::erase_if(found, [&lines](const Conditional& directives) {
    return std::ranges::none_of(directives, [&lines](std::size_t index) {
      return contains(lines[index], "__CUDA") || contains(lines[index], "__NVCC__");
    });
  });
  return found;
}

}  // namespace mote::layout
