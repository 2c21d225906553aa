#include "app/scene/writer.h"

#include <algorithm>
#include <optional>
#include <span>

#include "app/scene/entries.h"
#include "app/scene/toml_text.h"

namespace mote::app {
namespace {

using Kind = Entry::Kind;

struct TableBuilder {
  Entry table{.kind = Kind::table};

  template <sim::Described T>
  void add_members(const T& object) {
    TableBuilder defaults;
    defaults.add_params(sim::defaults_of(object));
    const std::size_t first = table.members.size();
    add_params(object);
    for (Entry& entry : std::span(table.members).subspan(first)) {
      const Entry* usual = defaults.table.find(entry.key);
      entry.is_default = entry.is_default || (usual != nullptr && usual->says_the_same(entry));
    }
  }

  template <class... Ts>
  void add_members(const std::variant<Ts...>& variant) {
    table.members.push_back({.key = "type", .text = toml_text(sim::name_of(variant))});
    std::visit([this](const auto& held) { this->add_members(held); }, variant);
  }

  template <class T>
  void add_params(const T& object) {
    sim::for_each_param(object,
                        [this](const auto& member, const sim::Param& param) { this->add(member, param); });
  }

  template <class T>
  static Entry table_of(const T& object, const char* key) {
    TableBuilder inner;
    inner.table.key = key;
    inner.add_members(object);
    return std::move(inner.table);
  }

  template <class Value>
  void add(const Value& value, const sim::Param& param) {
    if constexpr (!sim::Described<Value>) {
      table.members.push_back({.key = param.key, .text = toml_text(value)});
    } else if (sim::is_inline(param)) {
      add_members(value);
    } else {
      table.members.push_back(table_of(value, param.key));
    }
  }

  template <class... Ts>
  void add(const std::variant<Ts...>& variant, const sim::Param& param) {
    if (!sim::is_inline(param)) return table.members.push_back(table_of(variant, param.key));
    const std::size_t first = table.members.size();
    std::visit([this](const auto& held) { this->add_members(held); }, variant);
    table.members.at(first).is_default = false;  // its presence is what chooses the alternative
  }

  template <class T>
  void add(const std::optional<T>& option, const sim::Param& param) {
    if (option) add(*option, param);
  }

  template <class T>
  void add(const std::vector<T>& list, const sim::Param& param) {
    Entry entry{.kind = Kind::list, .key = param.key};
    for (const T& item : list) entry.members.push_back(table_of(item, ""));
    table.members.push_back(std::move(entry));
  }
};

std::vector<std::string> statements_of(const Entry& table, Defaults defaults) {
  std::vector<std::string> statements;
  for (const Entry& member : table.members) {
    if (member.is_default && defaults == Defaults::left_out) continue;
    statements.push_back((member.key.empty() ? "" : member.key + " = ") + inline_text(member, defaults));
  }
  return statements;
}

}  // namespace

const Entry* Entry::find(std::string_view member) const {
  const auto found = std::ranges::find(members, member, &Entry::key);
  return found == members.end() ? nullptr : &*found;
}

bool Entry::says_the_same(const Entry& other) const {
  return key == other.key && text == other.text &&
         std::ranges::equal(members, other.members, &Entry::says_the_same);
}

Entry entries_of(const Scene& scene) { return TableBuilder::table_of(scene, ""); }

std::string inline_text(const Entry& entry, Defaults defaults) {
  if (entry.kind == Kind::value) return entry.text;
  const std::string inside = fmt::to_string(fmt::join(statements_of(entry, defaults), ", "));
  if (entry.kind == Kind::list) return "[" + inside + "]";
  return inside.empty() ? "{}" : "{ " + inside + " }";
}

std::string lines_of(const Entry& table, Defaults defaults) {
  std::string lines;
  for (const std::string& statement : statements_of(table, defaults)) lines += statement + '\n';
  return lines;
}

std::string section_text(const Entry& entry, Defaults defaults) {
  if (entry.kind == Kind::table) return fmt::format("\n[{}]\n{}", entry.key, lines_of(entry, defaults));
  std::string text;
  for (const Entry& item : entry.members)
    text += fmt::format("\n[[{}]]\n{}", entry.key, lines_of(item, defaults));
  return text;
}

std::string write_scene(const Scene& scene) {
  // TOML wants the plain keys before the first header.
  std::string keys;
  std::string sections;
  for (const Entry& entry : entries_of(scene).members) {
    if (entry.kind == Kind::value) {
      keys += fmt::format("{} = {}\n", entry.key, entry.text);
    } else {
      sections += section_text(entry, Defaults::written);
    }
  }
  return keys + sections;
}

}  // namespace mote::app
