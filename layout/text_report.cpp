#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>
#include <utility>

#include "layout/byte_map.h"
#include "layout/explain.h"
#include "layout/report.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

using fmt::terminal_color;

constexpr std::size_t kPageWidth = 100;
constexpr std::size_t kMaxNameColumn = 40;

std::string paint(const std::string& text, terminal_color color, bool colored) {
  return colored ? fmt::format(fmt::fg(color), "{}", text) : text;
}

std::string painted_letter(int owner, bool colored) {
  constexpr std::array kColors{terminal_color::cyan, terminal_color::yellow, terminal_color::magenta,
                               terminal_color::green, terminal_color::bright_blue};
  const std::string letter(1, owner_letter(owner));
  return owner < 0 ? letter
                   : paint(letter, kColors.at(static_cast<std::size_t>(owner) % kColors.size()), colored);
}

std::string letters(const ByteLine& line, bool colored) {
  std::string text;
  for (const int owner : line) text += painted_letter(owner, colored);
  return text;
}

void add_line(std::string& page, const std::string& line) {
  page += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

// A paragraph with a hanging indent.
void add_item(std::string& page, const std::string& text) {
  std::istringstream words(text);
  std::string line = " ";
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + word.size() < kPageWidth || trim(line).empty()) continue;
    add_line(page, line);
    line = "   ";
  }
  add_line(page, line);
}

void add_section(std::string& page, const char* title, const std::vector<std::string>& items) {
  if (items.empty()) return;
  page += fmt::format("\n{}\n", title);
  for (const std::string& item : items) add_item(page, item);
}

std::string verdict_line(const Comparison& comparison, bool colored) {
  constexpr std::array kColors{terminal_color::green, terminal_color::yellow, terminal_color::red};
  return fmt::format(
      "{}: {}: {}\n", comparison.host.name,
      paint(comparison.verdict(), kColors.at(static_cast<std::size_t>(comparison.outcome())), colored),
      headline(comparison));
}

void add_fix(std::string& page, const Fix& fix, bool colored) {
  page += "\nFix (checked again with it, and seen to match)\n";
  // Not wrapped, since a step may hold a format to copy.
  for (const std::string& step : fix.steps) add_line(page, "  " + step);
  std::string file;
  for (const auto& [place, before, after] : fix.edits) {
    if (std::exchange(file, place.file) != place.file) {
      const std::string near = std::filesystem::proximate(file);
      add_line(page, "  " + (near.starts_with("..") ? file : near));
    }
    add_line(page, paint(fmt::format("{:>6} - {}", place.line, before), terminal_color::red, colored));
    if (!after.empty())
      add_line(page, paint(fmt::format("{:>6} + {}", "", after), terminal_color::green, colored));
  }
}

std::string origins(const Comparison& comparison) {
  return fmt::format("\nhost:   {}\ndevice: {}\n", comparison.host.origin.describe(),
                     comparison.device ? comparison.device->origin.describe() : "not available");
}

std::string findings(const Comparison& comparison, bool colored) {
  std::string page = verdict_line(comparison, colored);
  if (comparison.outcome() == Verdict::mismatch) {
    add_section(page, "What the kernel reads", first_misreads(comparison));
    add_section(page, "Cause", {cause(comparison)});
  }
  if (comparison.fix) add_fix(page, *comparison.fix, colored);
  add_section(page, "Notes", remarks(comparison));
  return page + '\n' + text_byte_map(comparison, colored);
}

std::string closing(const Comparison& comparison) {
  std::string page = origins(comparison);
  if (comparison.outcome() == Verdict::match)
    add_section(page, "A match does not rule out", not_ruled_out(comparison));
  return page;
}

}  // namespace

std::string text_byte_map(const Comparison& comparison, bool colored) {
  const ByteMap map = byte_map(comparison);
  const std::vector<FieldRow> rows = field_rows(comparison);
  std::size_t width = 18;
  for (const FieldRow& row : rows)
    width = std::max(width, std::min(row.either().name.size(), kMaxNameColumn));

  std::string page;
  const auto add_row = [&](int owner, std::string_view name, std::string_view host, std::string_view device,
                           bool differs) {
    add_line(page, fmt::format("  {} {:<{}}  {:<16}  {:<16}  {}", painted_letter(owner, colored), name, width,
                               host, device, differs ? paint("<", terminal_color::red, colored) : ""));
  };
  add_row(kOutside, "offset +width", "host", "device", false);
  for (const FieldRow& row : rows) {
    const std::string& name = row.either().name;
    add_row(map.owner(name), name, extent_text(row.host), extent_text(row.device),
            comparison.differs_at(name));
  }
  add_row(kOutside, "size, alignment", size_text(&comparison.host),
          size_text(comparison.device ? &*comparison.device : nullptr), comparison.differs_at(""));
  page += '\n';
  for (const ByteMapRow& row : map.rows) {
    add_row(kOutside, fmt::format("bytes {}-{}", row.offset, row.offset + row.lines * kLineBytes - 1),
            letters(row.host, colored), letters(row.device, colored),
            !comparison.differences.empty() && row.host != row.device);
  }
  return page;
}

std::string text_report(const Comparison& comparison, bool colored) {
  return findings(comparison, colored) + closing(comparison);
}

std::string text_report(std::span<const Comparison> comparisons, bool colored) {
  if (comparisons.size() == 1) return text_report(comparisons.front(), colored);
  std::vector<const Comparison*> worst_first;
  for (const Comparison& comparison : comparisons) worst_first.push_back(&comparison);
  std::ranges::stable_sort(worst_first, std::greater(), &Comparison::outcome);
  std::string page;
  for (const Comparison* comparison : worst_first) page += verdict_line(*comparison, colored);
  for (const Comparison* comparison : worst_first) {
    if (comparison->outcome() != Verdict::match || !comparison->notes.empty()) {
      page += fmt::format("\n{:-<{}}\n{}", "", kPageWidth, findings(*comparison, colored));
    }
  }
  return page + closing(*worst_first.front());
}

}  // namespace mote::layout
