#include "app/lessons/terminal.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "app/lessons/decoder.h"
#include "layout/byte_map.h"
#include "layout/report.h"
#include "layout/text.h"

namespace mote::lessons {
namespace {

using fmt::terminal_color;
using Json = nlohmann::ordered_json;

constexpr std::size_t kPageWidth = 96;
constexpr std::size_t kByteWidth = 5;  // characters

class Page {
 public:
  explicit Page(bool colored) : colored_(colored) {}

  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] std::string paint(const std::string& text, fmt::text_style style) const {
    return colored_ ? fmt::format(style, "{}", text) : text;
  }

  void line(const std::string& text = "") { text_ += text.substr(0, text.find_last_not_of(' ') + 1) + '\n'; }

  void heading(const std::string& title) { text_ += '\n' + paint(title, fmt::emphasis::bold) + '\n'; }

  void paragraph(const std::string& text) {
    std::istringstream words(text);
    std::string gathered = " ";
    for (std::string word; words >> word; gathered += ' ' + word) {
      if (gathered.size() + word.size() >= kPageWidth) line(std::exchange(gathered, " "));
    }
    line(gathered);
  }

  void code(const Lesson& lesson, Variant variant) {
    line();
    for (const auto& [text, differs] : code_of(lesson, variant)) {
      // Marks on the broken code would give the answer away.
      const bool marked = differs && variant == Variant::fixed;
      line(marked ? paint("  + " + text, fmt::fg(terminal_color::green)) : "    " + text);
    }
  }

  void outcome(const char* title, const Outcome& outcome) {
    heading(fmt::format("{} ({})", title, name_of(outcome.source)));
    paragraph(outcome.detail);
    if (!outcome.finding.empty()) paragraph(outcome.finding);
    values(outcome);
    for (const Speed& speed : outcome.speeds)
      line(fmt::format("    {:<8}{:>7.0f} GB/s", speed.name, speed.gigabytes_per_second));
    for (std::size_t at = outcome.trace.begin; at < outcome.trace.end; at += layout::kLineBytes)
      trace_line(outcome.trace, at, std::min(at + layout::kLineBytes, outcome.trace.end));
  }

 private:
  void values(const Outcome& outcome) {
    if (outcome.rows.empty()) return;
    line(fmt::format("\n    {:<18}{:<24}{}", "", outcome.sent_title, outcome.arrived_title));
    for (const Row& row : outcome.rows) {
      line(fmt::format("    {:<18}{:<24}{}", row.name, row.sent,
                       row.wrong() ? paint(row.arrived + "  <", fmt::fg(terminal_color::red)) : row.arrived));
    }
  }

  [[nodiscard]] std::string strip_line(const Strip& strip, std::size_t begin, std::size_t end) const {
    constexpr std::array kColors{terminal_color::cyan, terminal_color::yellow, terminal_color::magenta,
                                 terminal_color::green, terminal_color::bright_blue};
    std::string text = fmt::format("    {:<8}", strip.title);
    for (std::size_t at = begin; at < end;) {
      const auto block = std::ranges::upper_bound(strip.blocks, at, {}, &Block::end);
      if (block == strip.blocks.end() || block->begin > at) {
        text += fmt::format("{:<{}}", at++ < strip.size ? " ." : "", kByteWidth);
        continue;
      }
      const std::size_t room = (std::min(block->end, end) - at) * kByteWidth - 2;
      std::string name = block->value.empty() ? block->name : block->name + "=" + block->value;
      if (name.size() > room) name.erase(0, name.size() - room);
      text += paint(fmt::format("{}{:<{}}{}", block->begin == at ? '[' : ' ', name, room,
                                block->end <= end ? ']' : ' '),
                    fmt::fg(kColors.at(block->color % kColors.size())));
      at = block->end;
    }
    return text;
  }

  // The writer's fields, the bytes, an arrow down from each byte that is misread, and the reader's fields.
  void trace_line(const ByteTrace& trace, std::size_t begin, std::size_t end) {
    std::string bytes = fmt::format("    {:<8}", fmt::format("{}-{}", begin, end - 1));
    for (std::size_t at = begin; at < end; ++at) {
      const bool misread = std::ranges::any_of(trace.reader.blocks, [at](const Block& block) {
        return block.begin <= at && at < block.end && !block.misread.empty();
      });
      const std::string cell = fmt::format(" {:<2}{} ", trace.hex_at(at), misread ? 'v' : ' ');
      bytes += misread ? paint(cell, fmt::fg(terminal_color::red)) : cell;
    }
    line();
    line(strip_line(trace.writer, begin, end));
    line(bytes);
    line(strip_line(trace.reader, begin, end));
  }

  bool colored_;
  std::string text_;
};

// Whole numbers stay whole, for readers that tell 193 from 193.0.
Json json_of(const Numbers& numbers) {
  Json list = Json::array();
  for (const double number : numbers) {
    const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
    list.push_back(is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
  }
  return list;
}

Json json_of(const Outcome& outcome) {
  Json json{{"source", name_of(outcome.source)}, {"observed", json_of(outcome.observed)}};
  if (!outcome.predicted.empty()) json["predicted"] = json_of(outcome.predicted);
  json["detail"] = outcome.detail;
  json["values"] = Json::array();
  for (const Row& row : outcome.rows)
    json["values"].push_back(
        {{"name", row.name}, {outcome.sent_title, row.sent}, {outcome.arrived_title, row.arrived}});
  return json;
}

std::string dumped(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string list_text() {
  std::string text;
  for (const Lesson& lesson : all_lessons()) text += fmt::format("{:<18}{}\n", lesson.name, lesson.title);
  return text + fmt::format(
                    "\nRun one with `mote lesson NAME`, or open it with `mote view --lesson NAME`.\n"
                    "Build a struct of your own with `mote view --lesson {}`.\n",
                    kPlayground);
}

std::string list_json() {
  Json list = Json::array();
  for (const Lesson& lesson : all_lessons()) list.push_back({{"name", lesson.name}, {"title", lesson.title}});
  return dumped(list);
}

std::string opening_text(const Lesson& lesson, bool colored) {
  Page page(colored);
  page.line(page.paint(fmt::format("{}: {}", lesson.name, lesson.title), fmt::emphasis::bold));
  page.paragraph(lesson.symptom);
  page.code(lesson, Variant::broken);
  page.heading("Predict");
  page.paragraph(lesson.question.text);
  for (char letter = 'a'; const char* choice : lesson.question.choices)
    page.line(fmt::format("    {}) {}", letter++, choice));
  return page.text();
}

std::string reveal_text(const Lesson& lesson, const Outcomes& outcomes, bool colored) {
  Page page(colored);
  page.heading("How it is staged");
  page.paragraph(lesson.staging);
  page.outcome("Broken", outcomes.broken);
  if (outcomes.broken.trace.end > 0) {
    page.line();
    page.paragraph("`v` marks a misread byte, `.` is padding, and `--` lies past the end of what was sent.");
  }
  if (outcomes.broken.comparison) {
    page.heading("Layout");
    for (const std::string& line :
         layout::split_lines(layout::text_byte_map(*outcomes.broken.comparison, colored)))
      page.line(line);
  }
  page.heading("Answer");
  page.paragraph(fmt::format("{}) {}", static_cast<char>('a' + lesson.question.answer),
                             lesson.question.choices.at(lesson.question.answer)));
  page.heading("Cause");
  page.paragraph(lesson.cause);
  if (lesson.exhibit == Exhibit::decoder) {
    page.heading("Decoder");
    for (const char* value : kReportedGarbage) page.line(decoded_text(value));
    page.paragraph("Decode a value of your own with `mote lesson --decode=VALUE`.");
  }
  page.heading("Fix");
  page.paragraph(lesson.fix);
  page.code(lesson, Variant::fixed);
  page.outcome("Fixed", outcomes.fixed);
  return page.text();
}

std::string outcomes_json(const Lesson& lesson, const Outcomes& outcomes) {
  return dumped({{"name", lesson.name},
                 {"title", lesson.title},
                 {"observed_order", lesson.observed},
                 {"broken", json_of(outcomes.broken)},
                 {"fixed", json_of(outcomes.fixed)}});
}

std::string decoded_text(std::string_view value) {
  std::string text;
  for (const auto& [form, reading] : readings_of(bits_of(value)))
    text += fmt::format("  {:<10}{}\n", form, reading);
  return text;
}

}  // namespace mote::lessons
