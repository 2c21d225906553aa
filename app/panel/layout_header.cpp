#include "app/panel/layout_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/panel/theme.h"

namespace mote::app {
namespace {

constexpr float kSheetEms = 39;
constexpr std::size_t kMaxTypesInView = 6;

}  // namespace

LayoutHeader::LayoutHeader(const layout::Request& request) : form_(request) { reopen(); }

void LayoutHeader::wait() const {
  if (is_open()) watch_->wait();
}

void LayoutHeader::reopen() {
  std::erase_if(closing_, [](const std::future<void>& closed) {
    return closed.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  if (is_open())
    closing_.push_back(std::async(std::launch::async, [old = std::move(watch_)]() mutable { old.reset(); }));
  report_.reset();
  state_ = {};
  if (const layout::Request request = form_.request(); !request.file.empty())
    watch_ = std::make_unique<HeaderWatch>(request);
}

void LayoutHeader::show(const layout::Comparison& comparison) {
  shown_type_ = comparison.host.name;
  report_.emplace(comparison);
}

void LayoutHeader::take_result() {
  const HeaderWatch::State before = std::exchange(state_, watch_->state());
  if (state_.result == before.result) return;
  report_.reset();
  const std::vector<layout::Comparison>& comparisons = state_.result->comparisons;
  if (comparisons.empty()) return;
  // After a save, the type that the user is working on stays in view.
  const auto same = std::ranges::find(comparisons, shown_type_,
                                      [](const auto& comparison) { return comparison.host.name; });
  show(same != comparisons.end() && before.result ? *same : layout::worst(comparisons));
}

void LayoutHeader::draw_type_list() {
  const std::vector<layout::Comparison>& comparisons = state_.result->comparisons;
  const float rows = static_cast<float>(std::min(comparisons.size(), kMaxTypesInView));
  if (ImGui::BeginChild("types", {0, rows * ImGui::GetTextLineHeightWithSpacing()})) {
    for (const layout::Comparison& comparison : comparisons) {
      ImGui::PushID(&comparison);
      if (ImGui::Selectable("", comparison.host.name == shown_type_)) show(comparison);
      ImGui::PopID();
      ImGui::SameLine(em(0.01F));
      label(comparison.verdict(), verdict_color(comparison));
      ImGui::SameLine(em(6));
      label(comparison.host.name, comparison.host.name == shown_type_ ? colors::kText : colors::kDim);
    }
  }
  ImGui::EndChild();
}

void LayoutHeader::draw() {
  if (form_.draw()) reopen();
  if (!is_open()) return;
  take_result();
  ImGui::Dummy({0, em(0.1F)});
  if (state_.checking) {
    paragraph("Compiling...", colors::kAccent);
  } else {
    const std::string took = report_ ? fmt::format("Checked in {:.1f} s. ", state_.result->seconds) : "";
    paragraph(took + "Saving the file checks it again.");
  }
  if (!report_) return;
  if (state_.result->comparisons.size() > 1) {
    ImGui::Dummy({0, em(0.3F)});
    draw_type_list();
  }
  ImGui::Dummy({0, em(0.3F)});
  report_->draw_fields();
}

float LayoutHeader::draw_sheet(ImVec2 min, ImVec2 max) const {
  const float width = std::min(em(kSheetEms), max.x - min.x - 1);
  if (!is_open() || width <= 0) return 0;
  ImGui::SetNextWindowPos(min);
  ImGui::SetNextWindowSize({width, max.y - min.y});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.3F), em(1)});
  ImGui::Begin("layout report", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (report_) {
    report_->draw();
  } else if (state_.result) {
    pill("not checked", colors::kBad);
    const UseFont font(UseFont::mono, 0.9F);
    paragraph(state_.result->error, colors::kText);
  }
  ImGui::End();
  return width;
}

}  // namespace mote::app
