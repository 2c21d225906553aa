#include "app/panel/byte_map_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/panel/theme.h"

namespace mote::app {
namespace {

constexpr float kGapEms = 0.6F;

ImU32 color_of(int owner) {
  return owner < 0 ? colors::kDim
                   : colors::kSeries.at(static_cast<std::size_t>(owner) % colors::kSeries.size());
}

std::string byte_range(const layout::ByteMapRow& row) {
  return fmt::format("{}-{}", row.offset, row.offset + row.lines * layout::kLineBytes - 1);
}

// Drops the outer parts of a path until it fits, so that `step.x` and `step.y` still differ.
std::string_view fitted(std::string_view name, float width) {
  while (name.find('.') != std::string_view::npos &&
         ImGui::CalcTextSize(name.begin(), name.end()).x > width) {
    name.remove_prefix(name.find('.') + 1);
  }
  return name;
}

// One block for each run of bytes with the same owner. `pointed` becomes the name that is under the mouse.
void draw_line(const layout::ByteLine& line, const layout::ByteMap& map, ImVec2 corner, ImVec2 byte,
               std::string_view& pointed) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (auto run = line.begin(); run != line.end();) {
    const int owner = *run;
    const ImVec2 min{corner.x + byte.x * static_cast<float>(run - line.begin()), corner.y};
    run = std::find_if(run, line.end(), [owner](int other) { return other != owner; });
    const ImVec2 max{corner.x + byte.x * static_cast<float>(run - line.begin()) - 1, corner.y + byte.y};
    if (owner == layout::kOutside) continue;
    if (owner == layout::kPadding) {
      canvas.AddRect(min, max, colors::kLine, em(0.15F));
      for (int dot = 0; min.x + byte.x * static_cast<float>(dot + 1) <= max.x + 1.5F; ++dot) {
        canvas.AddCircleFilled({min.x + byte.x * (static_cast<float>(dot) + 0.5F), min.y + byte.y / 2},
                               em(1) / 14, colors::kDim);
      }
    } else {
      canvas.AddRectFilled(min, max, colors::faded(color_of(owner), 215), em(0.15F));
      const std::string_view whole = map.owners[static_cast<std::size_t>(owner)];
      if (ImGui::IsMouseHoveringRect(min, max)) pointed = whole;
      const std::string_view name = fitted(whole, max.x - min.x - em(0.3F));
      const ImVec4 room{min.x, min.y, max.x - em(0.1F), max.y};
      canvas.AddText(nullptr, 0, {min.x + em(0.2F), min.y + (byte.y - ImGui::GetFontSize()) / 2},
                     colors::kBackdrop, name.begin(), name.end(), 0, &room);
    }
  }
}

}  // namespace

ByteMapView::ByteMapView(const layout::Comparison& comparison)
    : comparison_(&comparison), map_(layout::byte_map(comparison)), rows_(layout::field_rows(comparison)) {}

void ByteMapView::draw_table() const {
  const UseFont font(UseFont::mono, 0.95F);
  if (!ImGui::BeginTable("fields", 3, ImGuiTableFlags_SizingStretchProp)) return;
  const auto& device = comparison_->device;
  cell("offset +width", colors::kDim);
  cell("host", colors::kDim);
  cell("device", colors::kDim);
  ImGuiListClipper visible;
  for (visible.Begin(static_cast<int>(rows_.size())); visible.Step();) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const layout::FieldRow& row = rows_[static_cast<std::size_t>(index)];
      const layout::Field& field = row.either();
      const ImU32 color = comparison_->differs_at(field.name) ? colors::kBad : colors::kText;
      cell(field.name, color_of(map_.owner(field.name)));
      if (!field.type.empty()) tooltip(field.type);
      cell(layout::extent_text(row.host), color);
      cell(layout::extent_text(row.device), color);
    }
  }
  const ImU32 color = comparison_->differs_at("") ? colors::kBad : colors::kText;
  cell("size, alignment", colors::kDim);
  cell(layout::size_text(&comparison_->host), color);
  cell(layout::size_text(device ? &*device : nullptr), color);
  ImGui::EndTable();
}

void ByteMapView::draw_map(float text_ems) const {
  const UseFont font(UseFont::mono, text_ems);
  const std::string widest = map_.rows.empty() ? "" : byte_range(map_.rows.back());
  const float left =
      std::max(ImGui::CalcTextSize(widest.c_str()).x, ImGui::CalcTextSize("000-000").x) + em(kGapEms);
  const float side = std::floor((ImGui::GetContentRegionAvail().x - left - em(kGapEms)) / 2);
  const ImVec2 byte{side / layout::kLineBytes,
                    std::floor(em(1.32F * text_ems * std::max(1.0F, text_ems * 1.25F)))};
  const float start = ImGui::GetCursorPosX();
  label("bytes", colors::kDim);
  ImGui::SameLine(start + left);
  label("host", colors::kDim);
  ImGui::SameLine(start + left + side + em(kGapEms));
  label("device", colors::kDim);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 1);
  ImGuiListClipper visible;
  for (visible.Begin(static_cast<int>(map_.rows.size()), byte.y + 1); visible.Step();) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const layout::ByteMapRow& row = map_.rows[static_cast<std::size_t>(index)];
      const ImVec2 corner = ImGui::GetCursorScreenPos();
      const bool differs = !comparison_->differences.empty() && row.host != row.device;
      ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + (byte.y - ImGui::GetFontSize()) / 2},
                                          differs ? colors::kBad : colors::kDim, byte_range(row).c_str());
      std::string_view pointed = "Dots are padding.";
      draw_line(row.host, map_, {corner.x + left, corner.y}, byte, pointed);
      draw_line(row.device, map_, {corner.x + left + side + em(kGapEms), corner.y}, byte, pointed);
      ImGui::Dummy({ImGui::GetContentRegionAvail().x, byte.y});
      tooltip(pointed,
              "Each line is 16 bytes, the width of one float4 load. Equal lines are folded into one.");
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace mote::app
