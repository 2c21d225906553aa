#include "app/panel/theme.h"

#include <implot.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "render/embedded_file.h"

namespace mote {
std::span<const EmbeddedFile> font_files();
}

namespace mote::app {
namespace {

constexpr float kTextPixels = 15;

void set_colors(ImGuiStyle& style) {
  const auto set = [&style](ImU32 color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
  };
  using namespace colors;
  set(kText, {ImGuiCol_Text});
  set(kDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ScrollbarGrabHovered});
  set(kBackdrop, {ImGuiCol_WindowBg});
  set(kCard, {ImGuiCol_PopupBg, ImGuiCol_Header});
  set(kRaised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TabSelected, ImGuiCol_HeaderHovered,
                ImGuiCol_TableBorderLight});
  set(kLine, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderActive,
              ImGuiCol_TabHovered, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab,
              ImGuiCol_TableBorderStrong});
  set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                ImGuiCol_TabSelectedOverline, ImGuiCol_NavCursor, ImGuiCol_PlotHistogram});
  set(faded(kAccent, 90), {ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
  set(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
  set(0, {ImGuiCol_Tab, ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg});
}

}  // namespace

void load_fonts() {
  // In the order of UseFont::Face.
  for (const char* name : {"Inter-Regular.otf", "Inter-SemiBold.otf", "SourceCodePro-Medium.ttf"}) {
    const std::string_view bytes = embedded(font_files(), name);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                               static_cast<int>(bytes.size()), kTextPixels, &config);
  }
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {14, 12};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {8, 4};
  style.ItemInnerSpacing = {4, 4};
  style.CellPadding = {4, 1};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.PopupRounding = 6;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.TabBarOverlineSize = 2;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = kTextPixels;
  style.FontScaleDpi = scale;
  set_colors(style);
  ImGui::GetStyle() = style;

  ImPlotStyle& plot = ImPlot::GetStyle();
  plot.PlotPadding = {0, 6 * scale};
  plot.LabelPadding = {5 * scale, 5 * scale};
  for (const ImPlotCol use : {ImPlotCol_FrameBg, ImPlotCol_PlotBg, ImPlotCol_PlotBorder})
    plot.Colors[use] = {0, 0, 0, 0};
  plot.Colors[ImPlotCol_AxisText] = ImGui::ColorConvertU32ToFloat4(colors::kDim);
}

float em(float multiple) { return std::round(multiple * kTextPixels * ImGui::GetStyle().FontScaleDpi); }

UseFont::UseFont(Face face, float size_in_em) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[face], kTextPixels * size_in_em);
}

void label(std::string_view text, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 color) {
  ImGui::PushTextWrapPos();
  label(text, color);
  ImGui::PopTextWrapPos();
}

void prose(std::string_view text, ImU32 color, float text_ems) {
  const UseFont sized(UseFont::regular, text_ems);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float line_height = ImGui::GetTextLineHeight() + em(0.2F);
  ImVec2 pen{0, 0};
  bool is_code = false;
  bool may_break = false;
  while (!text.empty()) {
    const std::size_t stop = std::min(text.find_first_of(" `"), text.size());
    const bool ends_word = text.substr(stop).starts_with(' ');
    const std::string_view piece = text.substr(0, ends_word ? stop + 1 : stop);
    if (!piece.empty()) {
      const UseFont font(is_code ? UseFont::mono : UseFont::regular, text_ems);
      const float advance = ImGui::CalcTextSize(piece.begin(), piece.end()).x;
      if (may_break && pen.x + advance > width) pen = {0, pen.y + line_height};
      ImGui::GetWindowDrawList()->AddText({corner.x + pen.x, corner.y + pen.y},
                                          is_code ? colors::kAccent : color, piece.begin(), piece.end());
      pen.x += advance;
      may_break = ends_word;
    }
    if (!ends_word) is_code = !is_code;
    text.remove_prefix(std::min(stop + 1, text.size()));
  }
  ImGui::Dummy({width, pen.y + ImGui::GetTextLineHeight()});
}

void heading(std::string_view text) {
  ImGui::Dummy({0, em(0.4F)});
  const UseFont font(UseFont::bold);
  label(text);
}

void pill(std::string_view text, ImU32 color) {
  const UseFont font(UseFont::bold, 0.85F);
  const char* end = text.data() + text.size();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::CalcTextSize(text.data(), end).x + em(1.1F), ImGui::GetFontSize() + em(0.4F)};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, colors::faded(color, 36), size.y / 2);
  canvas.AddText({corner.x + em(0.55F), corner.y + em(0.2F)}, color, text.data(), end);
  ImGui::Dummy(size);
}

void tooltip(std::string_view text, std::string_view small_print) {
  if (!ImGui::BeginItemTooltip()) return;
  {
    const UseFont font(UseFont::regular);
    ImGui::PushTextWrapPos(em(22));
    label(text);
    if (!small_print.empty()) label(small_print, colors::kDim);
    ImGui::PopTextWrapPos();
  }
  ImGui::EndTooltip();
}

void fact(std::string_view name, std::string_view value, ImU32 color) {
  label(name, colors::kDim);
  ImGui::SameLine(em(6));
  paragraph(value, color);
}

void caption(std::string_view text, float width_in_em) {
  ImGui::AlignTextToFramePadding();
  label(text, colors::kDim);
  ImGui::SameLine(em(width_in_em));
}

void cell(std::string_view text, ImU32 color) {
  ImGui::TableNextColumn();
  label(text, color);
}

void card(const char* id, ImVec2 size, const std::function<void()>& draw_contents) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::kCard);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.4F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.9F), em(0.5F)});
  const bool visible = ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor();
  if (visible) draw_contents();
  ImGui::EndChild();
}

bool section(const char* id, std::string_view title, std::string_view note, ImU32 note_color,
             bool starts_open) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float right = corner.x + ImGui::GetContentRegionAvail().x - em(0.4F);
  const float top = corner.y + ImGui::GetStyle().FramePadding.y;
  const bool open = ImGui::TreeNodeEx(
      id, ImGuiTreeNodeFlags_CollapsingHeader | (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0), "%s", "");
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float note_left = right - ImGui::CalcTextSize(note.data(), note.data() + note.size()).x;
  canvas.AddText({note_left, top}, note_color, note.data(), note.data() + note.size());
  const UseFont font(UseFont::bold);
  const ImVec4 room{corner.x, top, note_left - em(0.5F), top + em(2)};
  canvas.AddText(nullptr, 0, {corner.x + em(1.7F), top}, colors::kText, title.data(),
                 title.data() + title.size(), 0, &room);
  return open;
}

}  // namespace mote::app
