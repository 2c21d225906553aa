#include "app/panel/layout_report.h"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <utility>

#include "app/panel/theme.h"
#include "layout/explain.h"
#include "layout/text.h"

namespace mote::app {
namespace {

constexpr ImU32 kProse = IM_COL32(190, 195, 206, 255);

void draw_diff_line(const std::string& line, ImU32 color) {
  const UseFont font(UseFont::mono, 0.95F);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float height = ImGui::CalcTextSize(line.c_str(), nullptr, false, width).y;
  ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y - 1},
                                            {corner.x + width, corner.y + height + 2},
                                            colors::faded(color, 28), em(0.15F));
  paragraph(line, color);
}

}  // namespace

ImU32 verdict_color(const layout::Comparison& comparison) {
  return std::array{colors::kGood, colors::kAccent, colors::kBad}.at(
      static_cast<std::size_t>(comparison.outcome()));
}

LayoutReport::LayoutReport(const layout::Comparison& comparison)
    : comparison_(&comparison), bytes_(comparison), headline_(layout::headline(comparison)) {
  if (comparison.outcome() == layout::Verdict::mismatch) {
    before_fix_ = {{"What the kernel reads", layout::first_misreads(comparison)},
                   {"Cause", {layout::cause(comparison)}}};
  }
  after_fix_.push_back({"Notes", layout::remarks(comparison)});
  if (comparison.outcome() == layout::Verdict::match)
    after_fix_.push_back({"A match does not rule out", layout::not_ruled_out(comparison)});
}

void LayoutReport::Section::draw() const {
  if (items.empty()) return;
  heading(title);
  for (const std::string& item : items) prose(item, kProse);
}

void LayoutReport::draw_fix() const {
  heading("Fix");
  ImGui::SameLine();
  label("checked again with it, and seen to match", colors::kGood);
  for (const std::string& step : comparison_->fix->steps) {
    prose(step, kProse);
    if (ImGui::IsItemClicked()) ImGui::SetClipboardText(step.c_str());
    tooltip("Click to copy.");
  }
  std::string file;
  for (const auto& [place, before, after] : comparison_->fix->edits) {
    if (std::exchange(file, place.file) != place.file)
      label(std::filesystem::path(file).filename().string(), colors::kDim);
    draw_diff_line(fmt::format("{:>4} - {}", place.line, layout::trim(before)), colors::kBad);
    if (!after.empty()) draw_diff_line(fmt::format("     + {}", layout::trim(after)), colors::kGood);
  }
}

void LayoutReport::draw() const {
  {
    const UseFont font(UseFont::bold, 1.4F);
    label(comparison_->verdict(), verdict_color(*comparison_));
    ImGui::SameLine();
    paragraph(comparison_->host.name, colors::kText);
  }
  prose(headline_, colors::kText);
  ImGui::Dummy({0, em(0.4F)});
  bytes_.draw_map(0.95F);
  ImGui::Dummy({0, em(0.1F)});
  for (const Section& section : before_fix_) section.draw();
  if (comparison_->fix) draw_fix();
  for (const Section& section : after_fix_) section.draw();
}

void LayoutReport::draw_fields() const {
  bytes_.draw_table();
  ImGui::Dummy({0, em(0.4F)});
  fact("Host", comparison_->host.origin.describe());
  fact("Device", comparison_->device ? comparison_->device->origin.describe() : "not available");
}

}  // namespace mote::app
