#include "app/panel/scene_tab.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "app/panel/theme.h"
#include "app/panel/widgets.h"
#include "app/scene/writer.h"

namespace mote::app {
namespace {

using sim::KeyPath;
using sim::Param;

constexpr float kLabelEms = 9.4F;

template <class... Ts>
void edit_type(std::variant<Ts...>& variant, float width) {
  constexpr std::array kNames{Ts::kName...};
  const std::size_t chosen = choose(kNames, variant.index(), width);
  if (chosen != variant.index()) variant = std::array<std::variant<Ts...>, sizeof...(Ts)>{Ts{}...}.at(chosen);
}

std::string title_of(const sim::Emitter& emitter) { return emitter.name; }

template <class... Ts>
std::string title_of(const std::variant<Ts...>& variant) {
  return sim::name_of(variant);
}

void add_item(std::vector<sim::Emitter>& emitters, const Param& /*param*/) {
  if (!ImGui::Button("Add emitter")) return;
  sim::Emitter emitter;
  for (int number = 2; std::ranges::count(emitters, emitter.name, &sim::Emitter::name) > 0; ++number) {
    emitter.name = fmt::format("{}-{}", sim::Emitter{}.name, number);
  }
  emitters.push_back(emitter);
}

template <class... Ts>
void add_item(std::vector<std::variant<Ts...>>& list, const Param& param) {
  if (ImGui::Button(fmt::format("Add {}", param.key).c_str())) ImGui::OpenPopup(param.key);
  if (!ImGui::BeginPopup(param.key)) return;
  sim::for_each_alternative(std::variant<Ts...>{}, [&list](auto type) {
    if (ImGui::Selectable(type.kName)) list.emplace_back(type);
  });
  ImGui::EndPopup();
}

// The visitor that makes rows of widgets from `describe`.
class Form {
 public:
  explicit Form(const std::vector<sim::Problem>& problems) : problems_(problems) {}

  template <sim::Described T>
  void rows(T& object, const KeyPath& path) {
    sim::for_each_param(object, [&](auto& member, const Param& param) {
      ImGui::PushID(param.key);
      this->row(member, param, path / param.key);
      ImGui::PopID();
    });
  }

  // One folding section for each item.
  template <class T>
  void sections(std::vector<T>& list, const Param& param, const KeyPath& path) {
    ImGui::PushID(param.key);
    for (std::size_t index = 0; index < list.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      const bool is_first_emitter = index == 0 && std::is_same_v<T, sim::Emitter>;
      if (fold(title_of(list[index]), param.key, path[index].text(), is_first_emitter)) {
        rows(list[index], path[index]);
        if (ImGui::Button("Remove")) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
        ImGui::Dummy({0, em(0.3F)});
      }
      ImGui::PopID();
    }
    show_problems(path);
    ImGui::PopID();
  }

  template <sim::Described T>
  void section_of(T& object, const KeyPath& path) {
    ImGui::PushID(T::kName);
    if (fold(T::kName, "", path.text(), false)) rows(object, path);
    ImGui::PopID();
  }

  void show_problems(const KeyPath& path) const {
    if (problems_.empty()) return;
    for (const std::string key = path.text(); const sim::Problem& problem : problems_) {
      if (problem.key == key) paragraph(problem.reason, colors::kBad);
    }
  }

 private:
  [[nodiscard]] bool fold(const std::string& title, const char* kind, const std::string& key,
                          bool starts_open) const {
    const auto is_inside = [&key](const sim::Problem& problem) {
      return !key.empty() && problem.key.starts_with(key);
    };
    const bool bad = std::ranges::any_of(problems_, is_inside);
    return section("fold", title, bad ? "has a problem" : kind, bad ? colors::kBad : colors::kDim,
                   starts_open);
  }

  template <class... Ts>
  void rows(std::variant<Ts...>& variant, const KeyPath& path) {
    std::visit([&](auto& held) { rows(held, path); }, variant);
  }

  template <class T>
  void row(std::vector<T>& /*list*/, const Param& /*param*/, const KeyPath& /*path*/) {
  }  // sections() has them

  template <class... Ts>
  void row(std::variant<Ts...>& variant, const Param& param, const KeyPath& path) {
    if (sim::is_inline(param)) {
      // The list of alternatives stands where the row's name would.
      edit_type(variant, em(kLabelEms - 1));
      tooltip(param.help);
      ImGui::SameLine(em(kLabelEms));
      skip_name_ = true;
    } else {
      name(param);
      edit_type(variant, -FLT_MIN);
    }
    rows(variant, path);
  }

  template <class Value>
  void row(Value& value, const Param& param, const KeyPath& path) {
    if (!std::exchange(skip_name_, false)) name(param);
    const bool bad = !problems_.empty() && std::ranges::count(problems_, path.text(), &sim::Problem::key) > 0;
    if (bad) ImGui::PushStyleColor(ImGuiCol_FrameBg, colors::faded(colors::kBad, 70));
    ImGui::BeginGroup();
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(choose(names_of(value), static_cast<std::size_t>(value), -FLT_MIN));
    } else {
      edit(value, param);
    }
    ImGui::EndGroup();
    if (bad) ImGui::PopStyleColor();
    explain(param);
    show_problems(path);
  }

  static void name(const Param& param) {
    ImGui::AlignTextToFramePadding();
    label(param.key);
    explain(param);
    if (*param.unit != '\0') {
      ImGui::SameLine(0, em(0.3F));
      label(param.unit, colors::kDim);
    }
    ImGui::SameLine(em(kLabelEms));
  }

  static void explain(const Param& param) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    const bool is_number = param.slider.high > param.slider.low;
    tooltip(param.help,
            is_number ? fmt::format("Drag, or click to type: {}.", sim::allowed_range(param)) : "");
  }

  const std::vector<sim::Problem>& problems_;
  bool skip_name_ = false;
};

// Calls visit(list, param) for the emitters, the forces and the colliders.
void for_each_list(sim::World& world, auto visit) {
  sim::for_each_param(world, [&](auto& member, const Param& param) {
    if constexpr (requires { member.size(); }) visit(member, param);
  });
}

}  // namespace

void draw_scene_tab(LiveScene& scene) {
  Form form(scene.problems());
  const KeyPath root;
  form.show_problems(root);
  for_each_list(scene.draft.world,
                [&](auto& list, const Param& param) { form.sections(list, param, root / param.key); });
  form.section_of(scene.draft.camera, root / render::Camera::kName);
  form.section_of(scene.draft.film, root / render::Film::kName);
  form.section_of(scene.draft.world, root);

  ImGui::Dummy({0, em(0.3F)});
  for_each_list(scene.draft.world, [](auto& list, const Param& param) {
    add_item(list, param);
    ImGui::SameLine();
  });
  ImGui::NewLine();
  if (ImGui::Button("Copy as TOML")) ImGui::SetClipboardText(write_scene(scene.running()).c_str());
  tooltip("Puts the running scene on the clipboard, as the text of a scene file.");
}

}  // namespace mote::app
