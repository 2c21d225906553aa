#include "app/scene/toml_text.h"
#include "app/scene/writer.h"
#include "sim/validate.h"

namespace mote::app {
namespace {

using sim::Param;

template <class Value>
std::string kind_of(const Value& value, const Param& param) {
  const std::string range = sim::allowed_range(param);
  if constexpr (std::is_enum_v<Value>) {
    return fmt::format("`\"{}\"`", fmt::join(names_of(value), "\"`, `\""));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return "text";
  } else if constexpr (std::is_same_v<Value, bool>) {
    return "`true`, `false`";
  } else if constexpr (requires { value.path; }) {
    return "file name";
  } else if constexpr (requires { value.items; }) {
    return "list of " + kind_of(typename decltype(value.items)::value_type{}, param);
  } else if constexpr (requires { value.is_still(); }) {
    return kind_of(value.value, param) + "; may be animated";
  } else if constexpr (std::is_same_v<Value, sim::Color>) {
    return "colour";
  } else if constexpr (std::is_same_v<Value, sim::Vec3>) {
    return param.direction ? "direction" : "`[x, y, z]` " + range;
  } else if constexpr (std::is_same_v<Value, sim::Range>) {
    return "number or range " + range;
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return (std::is_integral_v<Value> ? "whole number " : "number ") + range;
  } else {
    return "curve of " + kind_of(value.values.front(), param);
  }
}

// One table of keys, and the sections for the tables inside it.
struct Page {
  std::string rows;
  std::string sections;

  template <sim::Described T>
  void add_members(const T& object) {
    sim::for_each_param(object, [this](const auto& member, const Param& param) { this->add(member, param); });
  }

  void add_row(const Param& param, std::string_view kind, std::string_view fallback) {
    rows += fmt::format("| `{}` | {} | `{}` | {} |\n", param.key, kind, fallback, param.help);
  }

  template <sim::Described T>
  void add_section(const std::string& heading, const T& object) {
    Page inner;
    inner.add_members(object);
    sections += heading + inner.text();
  }

  template <class... Ts>
  void add_section(const std::string& heading, const std::variant<Ts...>& variant) {
    sections += heading;
    sim::for_each_alternative(variant, [this](const auto& type) {
      this->add_section(fmt::format("\n### `type = \"{}\"`\n", sim::name_of(type)), type);
    });
  }

  template <class Value>
  void add(const Value& value, const Param& param) {
    if constexpr (!sim::Described<Value>) {
      add_row(param, kind_of(value, param), toml_text(value));
    } else if (sim::is_inline(param)) {
      add_members(value);
    } else {
      add_section(fmt::format("\n## `[{}]`\n\n{}\n", param.key, param.help), value);
    }
  }

  template <class... Ts>
  void add(const std::variant<Ts...>& variant, const Param& param) {
    if (sim::is_inline(param)) return (add_members(Ts{}), ...);
    add_row(param, "table, below", fmt::format("{{ type = \"{}\" }}", sim::name_of(variant)));
    add_section(fmt::format("\n## `{}`\n", param.key), variant);
  }

  template <class T>
  void add(const std::optional<T>& /*table*/, const Param& param) {
    add_row(param, "table, below; or `true`, `false`", "false");
    add_section(fmt::format("\n## `{}`\n", param.key), T{});
  }

  template <class T>
  void add(const std::vector<T>& /*list*/, const Param& param) {
    add_section(fmt::format("\n## `[[{}]]`\n\n{} At most {}.\n", param.key, param.help, param.valid.high),
                T{});
  }

  [[nodiscard]] std::string text() const {
    if (rows.empty()) return "\nNo further keys.\n" + sections;
    return "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n" + rows + sections;
  }
};

}  // namespace

std::string scene_reference() {
  Page page;
  page.add_members(Scene{});
  return "# Scene reference\n\nEvery key of a [scene file](scenes.md). `mote check --reference` generates "
         "this page.\n" +
         page.text();
}

}  // namespace mote::app
