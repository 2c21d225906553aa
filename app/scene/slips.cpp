#include "app/scene/slips.h"

#include <fmt/format.h>

#include <optional>
#include <regex>
#include <vector>

#include "app/scene/toml.h"
#include "layout/text.h"

namespace mote::app {
namespace {

constexpr std::size_t kLongestLine = 200;  // std::regex recurses once a character

struct Slip {
  const char* cause;
  std::regex pattern;
  const char* replacement;
};

const std::vector<Slip>& slips() {
  constexpr const char* kCommas = "a number has no commas, and its decimals follow a point";
  using std::regex;
  static const std::vector<Slip> all{
      {"quotes must be straight", regex("“|”|„|‘|’"), "\""},
      {"a minus sign must be a plain hyphen", regex("−|–"), "-"},
      {"it has a no-break space, or another unusual one", regex("\u00a0|\u200b|\u202f|\u3000|\ufeff"), " "},
      {kCommas, regex(R"((\d),(?=\d{3}\b))"), "$1"},
      {kCommas, regex(R"((=\s*-?\d+),(\d+))"), "$1.$2"},
      {"a list goes in square brackets", regex(R"(=\s*\(?([^()#,]+,[^()#]*[^()#\s])\)?)"), "= [$1]"},
      {"a decimal point needs a digit before it", regex(R"(([^\w.])\.(\d))"), "$010.$2"},
      {"a decimal point needs a digit after it", regex(R"((\d)\.(?!\w))"), "$1.0"},
      {"numbers are in metres, seconds and degrees, with no suffix",
       regex(R"((=\s*-?[\d.]+)\s*(?:[a-zA-Z/%]|°|²)+)"), "$1"},
      {"`true` is in lower case", regex(R"(\b(True|TRUE)\b)"), "true"},
      {"`false` is in lower case", regex(R"(\b(False|FALSE)\b)"), "false"},
      {"a key is followed by an equals sign", regex(R"(^([\w.]+)\s*:\s*)"), "$1 = "},
      {"a backslash in quotes starts an escape", regex(R"(\\)"), "/"},
      {"a line ends with no comma or semicolon", regex("[,;]$"), ""},
      {"a comment starts with #", regex(R"((^|\s)(//|;))"), "$1#"},
      {"text goes in quotes", regex(R"((=\s*)(?!true|false)(#\w{6}|[^-+.\d\s"'#,[{(][^\s"'#,}]*))"),
       "$1\"$2\""}};
  return all;
}

std::optional<toml::table> parsed(const std::string& text) {
  try {
    return parse_toml(text);
  } catch (const toml::parse_error&) {
    return {};
  }
}

// A slip is named only if mending it alone makes the line good. The first `hidden` bytes are not shown.
std::string find_slip(const std::string& line, bool (*is_good)(const std::string&), std::size_t hidden) {
  if (line.size() > kLongestLine) return "";
  for (const auto& [cause, pattern, replacement] : slips()) {
    const std::string mended = std::regex_replace(line, pattern, replacement);
    if (mended != line && is_good(mended)) return fmt::format("{}; write `{}`", cause, mended.substr(hidden));
  }
  return "";
}

}  // namespace

std::string slip_in_line(std::string_view line) {
  const auto is_good = [](const std::string& text) {
    return parsed(text) || parsed("part_of_a_list = [" + text + "\n]");
  };
  const std::string trimmed(layout::trim(line));
  return parsed(trimmed) ? "" : find_slip(trimmed, is_good, 0);
}

std::string slip_in_value(std::string_view text) {
  constexpr std::string_view kKey = "value = ";
  const auto is_good = [](const std::string& line) {
    const std::optional<toml::table> table = parsed(line);
    return table && !(*table)["value"].is_string();
  };
  const std::string line = fmt::format("{}{}", kKey, layout::trim(text));
  if (line.size() <= kLongestLine && is_good(line))
    return fmt::format("it takes no quotes; write `{}`", layout::trim(text));
  return find_slip(line, is_good, kKey.size());
}

}  // namespace mote::app
