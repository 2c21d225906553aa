#include "app/scene/writer.h"

#include "app/scene/toml_text.h"

namespace mote::app {
namespace {

// TOML wants a table's plain keys before any table that follows, so the two are gathered apart.
struct Section {
  std::vector<std::string> keys;
  std::string tables;

  template <sim::Described T>
  void add_members(const T& object) {
    sim::for_each_param(object,
                        [this](const auto& member, const sim::Param& param) { this->add(member, param); });
  }

  template <class... Ts>
  void add_members(const std::variant<Ts...>& variant) {
    keys.push_back("type = " + toml_text(sim::name_of(variant)));
    std::visit([this](const auto& held) { this->add_members(held); }, variant);
  }

  template <class T>
  void add_table(const std::string& header, const T& object) {
    Section inner;
    inner.add_members(object);
    tables += fmt::format("\n{}\n{}", header, inner.text());
  }

  template <class Value>
  void add(const Value& value, const sim::Param& param) {
    if constexpr (!sim::Described<Value>) {
      keys.push_back(fmt::format("{} = {}", param.key, toml_text(value)));
    } else if (sim::is_inline(param)) {
      add_members(value);
    } else {
      add_table(fmt::format("[{}]", param.key), value);
    }
  }

  template <class... Ts>
  void add(const std::variant<Ts...>& variant, const sim::Param& param) {
    if (sim::is_inline(param))
      return std::visit([this](const auto& held) { this->add_members(held); }, variant);
    Section inner;
    inner.add_members(variant);
    keys.push_back(fmt::format("{} = {{ {} }}", param.key, fmt::join(inner.keys, ", ")));
  }

  template <class T>
  void add(const std::vector<T>& list, const sim::Param& param) {
    for (const T& item : list) add_table(fmt::format("[[{}]]", param.key), item);
  }

  [[nodiscard]] std::string text() const { return fmt::format("{}\n{}", fmt::join(keys, "\n"), tables); }
};

}  // namespace

std::string write_scene(const Scene& scene) {
  Section file;
  file.add_members(scene);
  return file.text();
}

}  // namespace mote::app
