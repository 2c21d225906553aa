#include "app/panel/byte_map_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/panel/theme.h"
#include "layout/byte_map.h"

namespace mote::app {
namespace {

constexpr float kNameEms = 4.2F;

ImU32 color_of(int owner) {
  return owner < 0 ? colors::kBad
                   : colors::kSeries.at(static_cast<std::size_t>(owner) % colors::kSeries.size());
}

std::string place(const layout::Field* field) {
  return field == nullptr ? "-" : fmt::format("{:>4} +{}", field->offset, field->size);
}

void cell(std::string_view text, ImU32 color) {
  ImGui::TableNextColumn();
  label(text, color);
}

// One block for each run of bytes with the same owner.
void draw_line(const layout::ByteLine& line, const layout::TypeLayout& host, ImVec2 corner, ImVec2 byte) {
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
      const std::string name = owner < 0 ? "?" : host.fields[static_cast<std::size_t>(owner)].name;
      const ImVec4 room{min.x, min.y, max.x - em(0.1F), max.y};
      canvas.AddText(nullptr, 0, {min.x + em(0.2F), min.y + em(0.1F)}, colors::kBackdrop, name.c_str(),
                     nullptr, 0, &room);
    }
  }
}

}  // namespace

void draw_field_table(const layout::Comparison& comparison) {
  const UseFont font(UseFont::mono, 0.95F);
  if (!ImGui::BeginTable("fields", 3, ImGuiTableFlags_SizingStretchProp)) return;
  const auto& device = comparison.device;
  cell("offset +width", colors::kDim);
  cell("host", colors::kDim);
  cell("device", colors::kDim);
  for (int index = 0; const layout::Field& field : comparison.host.fields) {
    const ImU32 color = comparison.differs_at(field.name) ? colors::kBad : colors::kText;
    cell(field.name, color_of(index++));
    cell(place(&field), color);
    cell(place(device ? device->find(field.name) : nullptr), color);
  }
  const auto extent = [](const layout::TypeLayout& type) {
    return fmt::format("{:>4}, {}", type.size, type.alignment);
  };
  const ImU32 color = comparison.differs_at("") ? colors::kBad : colors::kText;
  cell("size, alignment", colors::kDim);
  cell(extent(comparison.host), color);
  cell(device ? extent(*device) : "-", color);
  ImGui::EndTable();
}

void draw_byte_map(const layout::Comparison& comparison) {
  const UseFont font(UseFont::mono, 0.8F);
  const float side = std::floor((ImGui::GetContentRegionAvail().x - em(kNameEms) - em(0.6F)) / 2);
  const ImVec2 byte{side / layout::kLineBytes, em(1.05F)};
  label("bytes", colors::kDim);
  ImGui::SameLine(em(kNameEms));
  label("host", colors::kDim);
  ImGui::SameLine(em(kNameEms) + side + em(0.6F));
  label("device", colors::kDim);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 1);
  for (const layout::ByteMapRow& row : layout::byte_map(comparison)) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string range =
        fmt::format("{}-{}", row.offset, row.offset + row.lines * layout::kLineBytes - 1);
    const bool differs = comparison.device && row.host != row.device;
    ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + em(0.1F)},
                                        differs ? colors::kBad : colors::kDim, range.c_str());
    draw_line(row.host, comparison.host, {corner.x + em(kNameEms), corner.y}, byte);
    draw_line(row.device, comparison.host, {corner.x + em(kNameEms) + side + em(0.6F), corner.y}, byte);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, byte.y});
    tooltip("Each line is 16 bytes, the width of one float4 load. Dots are padding.",
            "Equal lines in a row are folded into one.");
  }
  ImGui::PopStyleVar();
}

}  // namespace mote::app
