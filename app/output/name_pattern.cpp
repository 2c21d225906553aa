#include "app/output/name_pattern.h"

#include <fmt/format.h>

#include "sim/error.h"

namespace mote::app {

NamePattern::NamePattern(const std::string& text) {
  constexpr std::size_t kLongestWidth = 2;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t end = text.find_first_not_of("0123456789", at + 1);
    if (text[at] != '%' || end == std::string::npos || text[end] != 'd' || end - at - 1 > kLongestWidth) {
      (is_numbered() ? after_ : before_) += text[at];
      if (text.compare(at, 2, "%%") == 0) ++at;
      continue;
    }
    if (is_numbered())
      throw BadInput(
          fmt::format("{}: the name has two places for a number; write %% for a percent sign", text));
    digits_ = std::stoi("0" + text.substr(at + 1, end - at - 1));
    at = end;
  }
}

std::filesystem::path NamePattern::operator()(std::int64_t number) const {
  return is_numbered() ? fmt::format("{}{:0{}}{}", before_, number, *digits_, after_) : before_;
}

}  // namespace mote::app
