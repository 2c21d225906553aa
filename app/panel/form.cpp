#include "app/panel/form.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "app/edit/file_paths.h"
#include "app/panel/key_editor.h"
#include "app/panel/theme.h"
#include "app/panel/widgets.h"

namespace mote::app {
namespace {

using sim::KeyPath;
using sim::Param;

constexpr float kLabelEms = 10.2F;

template <class... Ts>
void edit_type(std::variant<Ts...>& variant, float width) {
  constexpr std::array kNames{Ts::kName...};
  const std::size_t chosen = choose(kNames, variant.index(), width);
  if (chosen != variant.index()) variant = std::array<std::variant<Ts...>, sizeof...(Ts)>{Ts{}...}.at(chosen);
}

template <class Content>
std::vector<std::string> extensions_of() {
  if constexpr (std::is_same_v<Content, sim::Mesh>) return {"obj", "ply", "stl", "gltf", "glb"};
  return {std::is_same_v<Content, sim::Grid<sim::Vec3>> ? "fga" : "png"};
}

// A drop-down list. If it returns true, end it with ImGui::EndCombo().
bool begin_names(const std::string& preview) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  return ImGui::BeginCombo("##names", preview.c_str());
}

class Form {
 public:
  Form(Document& document, Playback& playback, FileChooser& chooser)
      : document_(document), playback_(playback), chooser_(chooser) {}

  template <sim::Described T>
  void rows(T& object, const KeyPath& path, std::optional<Page> page = {}) {
    sim::for_each_param(object, [&](auto& member, const Param& param) {
      if (page && page_of(param.key) != page) return;
      ImGui::PushID(param.key);
      this->row(member, param, path / param.key);
      ImGui::PopID();
    });
  }

 private:
  [[nodiscard]] const std::vector<sim::Problem>& problems() const { return document_.live().problems(); }
  [[nodiscard]] sim::World& world() const { return document_.draft().world; }

  template <class T>
  void row(std::vector<T>& /*list*/, const Param& /*param*/, const KeyPath& /*path*/) {}  // each is a thing

  template <class... Ts>
  void row(std::variant<Ts...>& variant, const Param& param, const KeyPath& path) {
    if (sim::is_inline(param)) {
      // The list of alternatives stands where the row's name would.
      edit_type(variant, em(kLabelEms - kKeyButtonEms - 1));
      tooltip(param.help);
      skip_name_ = true;
    } else {
      name(param);
      ImGui::SameLine(em(kLabelEms));
      edit_type(variant, -FLT_MIN);
      ++depth_;
    }
    std::visit([&](auto& held) { this->rows(held, path); }, variant);
    if (!sim::is_inline(param)) --depth_;
  }

  template <class T>
  void row(std::optional<T>& option, const Param& param, const KeyPath& path) {
    bool is_on = option.has_value();
    row(is_on, param, path);
    if (is_on != option.has_value()) option = is_on ? std::optional<T>(T{}) : std::nullopt;
    ++depth_;
    if (option) rows(*option, path);
    --depth_;
  }

  template <class Value>
  void row(Value& value, const Param& param, const KeyPath& path) {
    if (!std::exchange(skip_name_, false)) name(param);
    if constexpr (requires { value.is_still(); }) {
      ImGui::SameLine(em(kLabelEms - kKeyButtonEms - 0.1F));
      key_button(value, playback_.seconds());
    }
    ImGui::SameLine(em(kLabelEms));
    const std::string key = problems().empty() ? "" : path.text();
    const bool bad = std::ranges::count(problems(), key, &sim::Problem::key) > 0;
    if (bad) ImGui::PushStyleColor(ImGuiCol_FrameBg, colors::faded(colors::kBad, 70));
    ImGui::BeginGroup();
    widget(value, param);
    ImGui::EndGroup();
    if (bad) ImGui::PopStyleColor();
    for (const sim::Problem& problem : problems()) {
      if (problem.key == key) paragraph(problem.reason, colors::kBad);
    }
  }

  void name(const Param& param) const {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.8F * static_cast<float>(depth_)));
    ImGui::AlignTextToFramePadding();
    label(param.key);
    const bool is_number = param.slider.high > param.slider.low;
    if (ImGui::IsItemHovered())
      tooltip(
          param.help,
          is_number ? fmt::format("Drag the value, or click to type: {}.", sim::allowed_range(param)) : "");
    if (*param.unit != '\0') {
      ImGui::SameLine(0, em(0.3F));
      label(param.unit, colors::kDim);
    }
  }

  template <class Value>
  void widget(Value& value, const Param& param) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(choose(names_of(value), static_cast<std::size_t>(value), -FLT_MIN));
    } else {
      edit(value, param);
    }
  }

  template <class Value>
  void widget(sim::Animated<Value>& setting, const Param& param) {
    edit(setting, param, playback_);
  }

  template <class Content>
  void widget(sim::File<Content>& file, const Param& param) {
    const float button = em(1.8F);
    if (edit_when_done(file.path, param.optional ? "none" : "",
                       -button - ImGui::GetStyle().ItemInnerSpacing.x))
      file = {file.path};
    next_part();
    if (ImGui::Button("...", {-FLT_MIN, 0}))
      chooser_.open({"Choose a file", "Choose", extensions_of<Content>(), document_.folder()});
    if (const auto chosen = chooser_.draw()) file = {path_from(document_.folder(), *chosen)};
  }

  // All text in a scene is the name of an emitter: its own, or another's.
  void widget(std::string& name, const Param& /*param*/) {
    std::vector<sim::Emitter>& emitters = world().emitters;
    const auto own = std::ranges::find(emitters, &name, [](sim::Emitter& emitter) { return &emitter.name; });
    if (own != emitters.end()) {
      if (std::string typed = name; edit_when_done(typed, "", -FLT_MIN))
        rename_emitter(world(), static_cast<std::size_t>(own - emitters.begin()), typed);
    } else if (begin_names(name)) {
      for (const sim::Emitter& emitter : emitters) {
        if (text_item(emitter.name, emitter.name == name)) name = emitter.name;
      }
      ImGui::EndCombo();
    }
  }

  void widget(sim::Values<std::string>& list, const Param& /*param*/) {
    std::vector<std::string>& names = list.items;
    if (!begin_names(names.empty() ? "all" : fmt::to_string(fmt::join(names, ", ")))) return;
    ImGui::PushID("every");
    if (text_item("all", names.empty())) names.clear();
    ImGui::PopID();
    ImGui::Separator();
    for (const sim::Emitter& emitter : world().emitters) {
      const bool is_named = std::ranges::count(names, emitter.name) > 0;
      if (!text_item(emitter.name, is_named, ImGuiSelectableFlags_NoAutoClosePopups)) continue;
      std::erase_if(names, [&](const std::string& name) {
        return name == emitter.name || std::ranges::count(world().emitters, name, &sim::Emitter::name) == 0;
      });
      if (!is_named) names.push_back(emitter.name);
    }
    ImGui::EndCombo();
  }

  Document& document_;
  Playback& playback_;
  FileChooser& chooser_;
  int depth_ = 0;
  bool skip_name_ = false;
};

}  // namespace

Page page_of(std::string_view key) {
  Page page = Page::motion;
  const auto claim_for = [&](Page owner) {
    return [&page, key, owner](auto /*member*/, const Param& param) {
      if (param.key == key) page = owner;
    };
  };
  sim::EmitterMotion::describe_births(claim_for(Page::birth));
  sim::for_each_alternative(sim::Emission{},
                            [&](const auto& emission) { emission.describe(claim_for(Page::birth)); });
  sim::EmitterLook::describe(claim_for(Page::look));
  return key == "palette" ? Page::look : page;  // it is drawn at birth, but it is a colour
}

void draw_form(Document& document, Thing thing, Page page, Playback& playback, FileChooser& chooser) {
  Form form(document, playback, chooser);
  Scene& scene = document.draft();
  const std::string key = path_of(thing);
  const KeyPath root;
  const KeyPath path = root / key;
  ImGui::PushID(key.c_str());
  visit_listed(scene, thing, [&](auto& object) {
    form.rows(object, path, thing.kind == Thing::emitter ? std::optional(page) : std::nullopt);
  });
  if (thing.kind == Thing::camera) form.rows(scene.camera, path);
  if (thing.kind == Thing::film) form.rows(scene.film, path);
  if (thing.kind == Thing::world) form.rows(scene.world, path);
  ImGui::PopID();
}

}  // namespace mote::app
