// The panel's fonts, colours and spacing, and the few kinds of text that it sets.
#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace mote::app {

namespace colors {
constexpr ImU32 kText = IM_COL32(226, 229, 235, 255);
constexpr ImU32 kDim = IM_COL32(140, 147, 161, 255);
constexpr ImU32 kBackdrop = IM_COL32(20, 22, 27, 255);
constexpr ImU32 kCard = IM_COL32(28, 31, 38, 255);
constexpr ImU32 kRaised = IM_COL32(39, 43, 53, 255);
constexpr ImU32 kLine = IM_COL32(54, 59, 72, 255);
constexpr ImU32 kAccent = IM_COL32(245, 170, 66, 255);
constexpr ImU32 kGood = IM_COL32(92, 204, 148, 255);
constexpr ImU32 kBad = IM_COL32(255, 92, 92, 255);  // nothing else in the panel is red
// For fields and plot series.
constexpr std::array kSeries{IM_COL32(245, 170, 66, 255), IM_COL32(96, 165, 250, 255),
                             IM_COL32(92, 204, 148, 255), IM_COL32(184, 146, 245, 255),
                             IM_COL32(80, 205, 220, 255), IM_COL32(214, 208, 96, 255),
                             IM_COL32(232, 150, 205, 255)};
// For x, y and z.
constexpr std::array kAxes{IM_COL32(244, 120, 160, 255), IM_COL32(130, 215, 110, 255),
                           IM_COL32(96, 165, 250, 255)};

// `alpha` is from 0 to 255.
constexpr ImU32 faded(ImU32 color, ImU32 alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
}  // namespace colors

// In window units, from the top left.
struct Area {
  ImVec2 min;
  ImVec2 max;
};

void load_fonts();
void apply_theme(float scale);

// Lengths in the panel are multiples of the text's height, so that they scale with it.
float em(float multiple);

class UseFont {
 public:
  enum Face : std::uint8_t { regular, bold, mono };

  explicit UseFont(Face face, float size_in_em = 1);
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
  ~UseFont() { ImGui::PopFont(); }
};

// None of these reads `text` as a format, so users' words stay words.
void label(std::string_view text, ImU32 color = colors::kText);
void paragraph(std::string_view text, ImU32 color = colors::kDim);
// A paragraph in which names in `backticks` are set as code.
void prose(std::string_view text, ImU32 color, float text_ems = 1);
void heading(std::string_view text);
void pill(std::string_view text, ImU32 color);
// For the item just drawn.
void tooltip(std::string_view text, std::string_view small_print = {});
// A dim name, and beside it a value that wraps.
void fact(std::string_view name, std::string_view value, ImU32 color = colors::kText);
// A dim name for the widget that follows on its line.
void caption(std::string_view text, float width_in_em = 6);
// The next one of a table.
void cell(std::string_view text, ImU32 color);
// A raised box.
void card(const char* id, ImVec2 size, const std::function<void()>& draw_contents);
// A bar that folds what follows. `id` stays the same while the title changes.
bool section(const char* id, std::string_view title, std::string_view note, ImU32 note_color,
             bool starts_open);

}  // namespace mote::app
