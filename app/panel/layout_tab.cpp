#include "app/panel/layout_tab.h"

#include <cfloat>
#include <utility>

#include "app/inspect/functor_layouts.h"
#include "app/panel/byte_map_view.h"
#include "app/panel/echo_view.h"
#include "app/panel/theme.h"

namespace mote::app {
namespace {

void draw_functor(const layout::Comparison& comparison, std::span<const EchoedField> fields,
                  bool starts_open) {
  const std::string& name = comparison.host.name;
  const bool misread = std::ranges::any_of(fields, &EchoedField::differs);
  const bool bad = misread || !comparison.differences.empty();
  const std::string note =
      fmt::format("{} B, {}", comparison.host.size, misread ? "misread" : comparison.verdict());
  if (section("functor", name, note, bad ? colors::kBad : colors::kDim, starts_open || bad)) {
    for (const auto& [field, text, aspect] : comparison.differences)
      paragraph(fmt::format("{}: {}", field.empty() ? name : field, text), colors::kBad);
    const ByteMapView view(comparison);
    view.draw_map();
    ImGui::Dummy({0, em(0.4F)});
    view.draw_table();
    ImGui::Dummy({0, em(0.2F)});
    draw_echo(fields, name);
    ImGui::Dummy({0, em(0.3F)});
  }
}

}  // namespace

LayoutTab::LayoutTab(sim::Backend& backend, const layout::Request& header)
    : comparisons_(compare_functor_layouts(backend)), echoes_(backend.is_cuda()), header_(header) {}

float LayoutTab::draw_sheet(ImVec2 min, ImVec2 max) {
  return std::exchange(is_showing_, false) ? header_.draw_sheet(min, max) : 0;
}

void LayoutTab::draw_verdict(const Stage& stage) const {
  const auto differs = [](const layout::Comparison& comparison) { return !comparison.differences.empty(); };
  if (stage.echo().frames_differing() > 0 || std::ranges::any_of(comparisons_, differs)) {
    pill("layouts differ", colors::kBad);
  } else if (comparisons_.front().device) {
    // Beside a header's own verdict, it must be plain which this is about.
    pill(header_.is_open() ? "functors match" : "layouts match", colors::kGood);
  } else {
    pill("layouts unknown", colors::kDim);
  }
  tooltip(
      "Whether host and device agree on where each functor's fields are. The Layout tab has the details.");
}

void LayoutTab::draw_sources(const Stage& stage) const {
  const layout::Comparison& first = comparisons_.front();
  fact("Host", first.host.origin.describe());
  fact("Device", first.device ? first.device->origin.describe() : "unknown: this build has no CUDA");
  const auto& echo = stage.echo();
  if (echoes_) {
    fact("Echo", fmt::format("{} frames checked, {} misread", echo.frames_checked(), echo.frames_differing()),
         echo.frames_differing() > 0 ? colors::kBad : colors::kText);
  } else {
    fact("Echo", "none, because no GPU runs the functors");
  }
}

void LayoutTab::choose_launch(const Stage& stage, const sim::World& world) {
  std::vector<const char*> names;
  for (const std::size_t emitter : stage.launch_emitters())
    names.push_back(world.emitters[emitter].name.c_str());
  launch_ = std::min(launch_, static_cast<int>(names.size()) - 1);
  caption("Launch");
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::Combo("##launch", &launch_, names.data(), static_cast<int>(names.size()));
  tooltip("Each emitter has its own launch of the step functor. All are checked; this one is shown.");
}

void LayoutTab::draw(const Stage& stage, const sim::World& world) {
  is_showing_ = true;
  header_.draw();
  if (header_.is_open()) return;
  ImGui::Dummy({0, em(0.3F)});
  draw_sources(stage);
  if (stage.launch_emitters().empty())
    return paragraph("The scene has no particles, so nothing is launched.");
  choose_launch(stage, world);
  ImGui::Dummy({0, em(0.3F)});

  const std::vector<EchoedField> fields = stage.launch_fields(static_cast<std::size_t>(launch_));
  for (const layout::Comparison& comparison : comparisons_) {
    const std::string& name = comparison.host.name;
    // The name alone is not enough: the ring of births and the ring shape share theirs.
    std::vector<EchoedField> echoed;
    std::ranges::copy_if(fields, std::back_inserter(echoed), [&](const EchoedField& field) {
      return field.functor == name && comparison.host.find(field.field) != nullptr;
    });
    const bool is_users = std::ranges::count(sim::own_types(), name, &sim::OwnType::name) > 0;
    ImGui::PushID(&comparison);
    if (!echoed.empty()) draw_functor(comparison, echoed, is_users || name == sim::Spawn::kName);
    ImGui::PopID();
  }
}

}  // namespace mote::app
