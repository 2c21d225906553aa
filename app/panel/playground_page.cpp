#include "app/panel/playground_page.h"

#include <fmt/format.h>

#include "app/lessons/lesson.h"
#include "app/panel/byte_trace_view.h"
#include "app/panel/theme.h"
#include "layout/text.h"

namespace mote::app {
namespace {

using lessons::Playground;

// A cell with a drop-down list.
template <class Value>
void choose(const char* id, Value& value, const auto& choices, auto text_of) {
  ImGui::TableNextColumn();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::BeginCombo(id, text_of(value).c_str(), ImGuiComboFlags_HeightLarge)) return;
  for (const auto& choice : choices) {
    if (ImGui::Selectable(text_of(choice).c_str(), choice == value)) value = choice;
  }
  ImGui::EndCombo();
}

void choose_alignments(Playground::Alignments& alignments) {
  const auto text_of = [](int bytes) { return bytes == 0 ? "natural" : std::to_string(bytes); };
  choose("##host", alignments.host, Playground::kAlignments, text_of);
  choose("##device", alignments.device, Playground::kAlignments, text_of);
}

bool pressed(bool enabled, auto button) {
  ImGui::BeginDisabled(!enabled);
  const bool was_pressed = button();
  ImGui::EndDisabled();
  ImGui::SameLine(0, em(0.2F));
  return was_pressed;
}

}  // namespace

PlaygroundPage::PlaygroundPage() : watch_(save()) {}

layout::Request PlaygroundPage::save() const {
  // Renamed into place, so that a compiler never reads half of it.
  const std::filesystem::path file = folder_.path() / "playground.h";
  layout::write_text(folder_.path() / "draft.h", playground.source());
  std::filesystem::rename(folder_.path() / "draft.h", file);
  return {.file = file, .type = Playground::kTypeName, .find_fix = false};
}

const layout::Comparison* PlaygroundPage::comparison() const {
  return result_ && !result_->comparisons.empty() ? result_->comparisons.data() : nullptr;
}

void PlaygroundPage::take_result(const HeaderWatch::State& state) {
  if (state.result == result_) return;
  report_.reset();
  trace_ = {};
  result_ = state.result;
  if (comparison() == nullptr) return;
  report_.emplace(*comparison());
  if (comparison()->device) trace_ = lessons::trace_of(*comparison());
}

void PlaygroundPage::draw_members() {
  if (!ImGui::BeginTable("members", 5, ImGuiTableFlags_SizingFixedFit)) return;
  for (const auto& [title, ems] : {std::pair{"", 2.6F},
                                   {"type", 7.5F},
                                   {"host aligns to", 6.0F},
                                   {"device aligns to", 6.5F},
                                   {"", 5.4F}})
    ImGui::TableSetupColumn(title, 0, em(ems));
  ImGui::TableHeadersRow();
  std::vector<Playground::Member>& members = playground.members;
  for (std::size_t index = 0; index < members.size(); ++index) {
    ImGui::PushID(members[index].name);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    label({&members[index].name, 1}, colors::kAccent);
    choose("##type", members[index].type, Playground::kTypes, [](std::string type) { return type; });
    choose_alignments(members[index].alignments);
    ImGui::TableNextColumn();
    const bool up = pressed(index > 0, [] { return ImGui::ArrowButton("up", ImGuiDir_Up); });
    const bool down =
        pressed(index + 1 < members.size(), [] { return ImGui::ArrowButton("down", ImGuiDir_Down); });
    const bool remove =
        pressed(members.size() > 1, [] { return ImGui::Button("×", {ImGui::GetFrameHeight(), 0}); });
    ImGui::PopID();
    if (up || down) std::swap(members[index], members[up ? index - 1 : index + 1]);
    if (remove) members.erase(members.begin() + static_cast<std::ptrdiff_t>(index));
  }
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  label("struct", colors::kAccent);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  label("at least", colors::kDim);
  choose_alignments(playground.whole);
  ImGui::EndTable();

  if (pressed(members.size() < Playground::kMaxMembers, [] { return ImGui::Button("Add a member"); }))
    playground.add_member();
  if (ImGui::Button("Copy the source")) ImGui::SetClipboardText(playground.source().c_str());
}

void PlaygroundPage::draw() {
  const HeaderWatch::State state = watch_.state();
  take_result(state);
  {
    const UseFont font(UseFont::bold, 1.8F);
    label(lessons::kPlaygroundTitle);
  }
  prose(state.checking ? "Compiling..." : "Every number here comes from the host compiler and from nvcc.",
        state.checking ? colors::kAccent : colors::kText, 1.1F);
  ImGui::Dummy({0, em(0.4F)});

  ImGui::BeginChild("editor", {em(31), 0}, ImGuiChildFlags_AutoResizeY);
  draw_members();
  ImGui::Dummy({0, em(0.6F)});
  if (report_) report_->draw_fields();
  ImGui::EndChild();
  ImGui::SameLine(0, em(1.5F));
  ImGui::BeginChild("result", {0, 0}, ImGuiChildFlags_AutoResizeY);
  draw_byte_trace(trace_);
  ImGui::Dummy({0, em(0.4F)});
  if (report_) report_->draw();
  if (result_ && !report_) paragraph(result_->error, colors::kBad);
  ImGui::EndChild();

  if (std::exchange(saved_, playground) != playground) save();
}

}  // namespace mote::app
