#include "app/panel/scene_tab.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

#include "app/panel/chord.h"
#include "app/panel/outlines.h"
#include "app/panel/theme.h"
#include "app/panel/widgets.h"

namespace mote::app {
namespace {

constexpr float kCaptionEms = 4.6F;
constexpr float kWidestChipEms = 12;

// A small button that goes to the next line if this one is full.
bool chip(const std::string& text, ImU32 color, bool selected) {
  const ImVec2 size{std::min(ImGui::CalcTextSize(text.c_str()).x + em(0.9F), em(kWidestChipEms)), em(1.4F)};
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::GetContentRegionAvail().x < size.x) ImGui::NewLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), em(kCaptionEms)));
  const bool clicked = ImGui::InvisibleButton("##chip", size);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(min, max, selected ? color : colors::faded(color, ImGui::IsItemHovered() ? 70 : 30),
                       em(0.3F));
  const ImVec4 room{min.x, min.y, max.x - em(0.2F), max.y};
  canvas.AddText(nullptr, 0, {min.x + em(0.45F), min.y + em(0.2F)}, selected ? colors::kBackdrop : color,
                 text.c_str(), nullptr, 0, &room);
  return clicked;
}

// Returns whether it has added one.
template <class Variant>
bool add_menu(std::vector<Variant>& list, bool opens) {
  if (opens) ImGui::OpenPopup("types");
  if (!ImGui::BeginPopup("types")) return false;
  const std::size_t before = list.size();
  sim::for_each_alternative(Variant{}, [&list](auto type) {
    if (ImGui::Selectable(sim::name_of(type))) list.emplace_back(type);
  });
  ImGui::EndPopup();
  return list.size() > before;
}

std::optional<Thing> add_button(Scene& scene, Thing::Kind kind, double seconds) {
  const bool clicked = chip("+", colors::kDim, false);
  sim::World& world = scene.world;
  if (kind == Thing::emitter && clicked) return add_emitter(scene, seconds);
  if (kind == Thing::force && add_menu(world.forces, clicked)) return Thing{kind, world.forces.size() - 1};
  if (kind == Thing::collider && add_menu(world.colliders, clicked))
    return Thing{kind, world.colliders.size() - 1};
  return {};
}

bool button(const char* text, bool enabled, const char* help) {
  next_part();
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button(text);
  ImGui::EndDisabled();
  tooltip(help);
  return clicked;
}

// Leaves the line's next items against its right edge.
void align_right(std::initializer_list<const char*> buttons) {
  const ImGuiStyle& style = ImGui::GetStyle();
  float width = 0;
  for (const char* text : buttons)
    width += ImGui::CalcTextSize(text).x + 2 * style.FramePadding.x + style.ItemInnerSpacing.x;
  ImGui::SameLine(0, 0);
  ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x - width, 0.0F), 0});
}

}  // namespace

bool SceneTab::has_problem(Thing thing, std::optional<Page> page) const {
  const std::string prefix = path_of(thing) + '.';
  return std::ranges::any_of(document_.live().problems(), [&](const sim::Problem& problem) {
    if (thing.kind == Thing::world) return problem.key.find('.') == std::string::npos;
    if (!problem.key.starts_with(prefix)) return false;
    const std::string key = problem.key.substr(prefix.size());
    return !page || page_of(key.substr(0, key.find('.'))) == page;
  });
}

void SceneTab::remove_selected() {
  remove(document_.draft(), selected_);
  selected_ = nearest_thing(document_.draft(), selected_);
}

void SceneTab::take_keys() {
  // With a curve open, Delete would seem to mean one of its keys.
  if (selected_.is_in_a_list() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiKey_D)) selected_ = duplicate(document_.draft(), selected_);
    if (ImGui::IsKeyChordPressed(ImGuiKey_Delete)) remove_selected();
  }
  if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiKey_Z)) document_.undo();
  if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z) ||
      is_chord_pressed(ImGuiMod_Ctrl | ImGuiKey_Y))
    document_.redo();
}

void SceneTab::draw_toolbar(bool& gizmos) {
  files_.draw_buttons();
  align_right({"Undo", "Redo", "Gizmos"});
  if (button("Undo", document_.history().can_undo(), "Ctrl+Z")) document_.undo();
  if (button("Redo", document_.history().can_redo(), "Ctrl+Shift+Z")) document_.redo();
  next_part();
  ImGui::PushStyleColor(ImGuiCol_Text, gizmos ? colors::kAccent : colors::kDim);
  if (ImGui::Button("Gizmos")) gizmos = !gizmos;
  ImGui::PopStyleColor();
  tooltip("Shows or hides the handles that move things in the picture.", "G");
}

void SceneTab::draw_chip(Thing thing) {
  ImGui::PushID(path_of(thing).c_str());
  if (chip(title_of(document_.draft(), thing), has_problem(thing) ? colors::kBad : color_of(thing),
           thing == selected_))
    selected_ = thing;
  ImGui::PopID();
}

void SceneTab::draw_things() {
  ImGui::SetNextWindowSizeConstraints({0, 0},
                                      {FLT_MAX, std::max(ImGui::GetContentRegionAvail().y * 0.4F, em(2))});
  ImGui::BeginChild("things", {}, ImGuiChildFlags_AutoResizeY, ImGuiWindowFlags_NoBackground);
  const std::vector<Thing> things = things_in(document_.draft());
  for (const auto& [kind, caption] : {std::pair{Thing::emitter, "Emitters"},
                                      {Thing::force, "Forces"},
                                      {Thing::collider, "Colliders"},
                                      {Thing::camera, "Scene"}}) {
    ImGui::PushID(caption);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + em(0.2F)}, colors::kDim, caption);
    ImGui::Dummy({em(1), em(1.4F)});
    for (const Thing thing : things) {
      if (std::min(thing.kind, Thing::camera) == kind) draw_chip(thing);
    }
    if (kind != Thing::camera)
      selected_ = add_button(document_.draft(), kind, playback_.seconds()).value_or(selected_);
    ImGui::PopID();
  }
  ImGui::EndChild();
}

void SceneTab::draw_pages() {
  for (std::size_t index = 0; index < kPageNames.size(); ++index) {
    const auto page = static_cast<Page>(index);
    const ImU32 color = page == page_ ? colors::kAccent : colors::kDim;
    const UseFont font(UseFont::bold);
    if (index > 0) next_part();
    ImGui::PushStyleColor(ImGuiCol_Text, has_problem(selected_, page) ? colors::kBad : color);
    ImGui::PushStyleColor(ImGuiCol_Button, page == page_ ? colors::kRaised : 0);
    if (ImGui::Button(kPageNames.at(index))) page_ = page;
    ImGui::PopStyleColor(2);
  }
}

void SceneTab::draw_actions() {
  if (selected_.kind == Thing::emitter) {
    draw_pages();
  } else {
    const UseFont font(UseFont::bold);
    ImGui::AlignTextToFramePadding();
    label(title_of(document_.draft(), selected_), color_of(selected_));
  }
  if (selected_.is_in_a_list()) {
    align_right({"Duplicate", "Remove"});
    if (button("Duplicate", true, "Ctrl+D")) selected_ = duplicate(document_.draft(), selected_);
    if (button("Remove", true, "Delete")) remove_selected();
  } else if (selected_.kind == Thing::camera) {
    const KeyedCamera unsteered = document_.history().unsteered_camera();
    align_right({"Reset view"});
    if (button("Reset view", unsteered != document_.draft().camera,
               "Takes back what the mouse has done to the camera."))
      document_.steer(unsteered);
  }
}

void SceneTab::draw(bool& gizmos) {
  draw_toolbar(gizmos);
  selected_ = nearest_thing(document_.draft(), selected_);
  ImGui::Dummy({0, em(0.2F)});
  draw_things();
  for (const sim::Problem& problem : document_.live().problems()) {
    // Those of a whole list, or of the whole scene, have no row.
    if (problem.key.empty() || problem.key == "emitter" || problem.key == "force" ||
        problem.key == "collider")
      paragraph(problem.reason, colors::kBad);
  }
  if (const double scale = document_.live().scale(); scale != 1)
    paragraph(fmt::format("With --scale, {:g} times as many particles run.", scale));
  ImGui::Dummy({0, em(0.1F)});
  ImGui::Separator();
  ImGui::Dummy({0, em(0.1F)});
  draw_actions();
  ImGui::Dummy({0, em(0.1F)});
  // Each page keeps its own scrolling.
  const std::string id = fmt::format("form {} {}", static_cast<int>(selected_.kind), static_cast<int>(page_));
  if (ImGui::BeginChild(id.c_str(), {}, 0, ImGuiWindowFlags_NoBackground))
    draw_form(document_, selected_, page_, playback_, chooser_);
  ImGui::EndChild();
}

}  // namespace mote::app
