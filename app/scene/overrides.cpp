#include "app/scene/overrides.h"

#include <fmt/format.h>

#include <charconv>
#include <span>
#include <vector>

#include "app/scene/slips.h"
#include "app/scene/suggest.h"
#include "layout/text.h"
#include "sim/emitter.h"
#include "sim/error.h"

namespace mote::app {
namespace {

std::vector<std::string> parts_of(std::string_view key) {
  std::vector<std::string> parts;
  for (const toml::path_component& part : toml::path(key)) {
    parts.push_back(part.type() == toml::path_component_type::key ? part.key()
                                                                  : std::to_string(part.index()));
  }
  if (parts.empty() || parts.size() > kMaxKeyParts || std::ranges::any_of(parts, &std::string::empty)) {
    throw BadInput("a key looks like emitter.jet.rate, emitter[0].rate or camera.distance");
  }
  return parts;
}

// Takes from `parts` the one that picks the item.
toml::table& pick(toml::array& list, const std::string& list_name, std::span<const std::string>& parts) {
  if (parts.size() == 1 && list.size() == 1) return *list.front().as_table();
  if (parts.size() == 1)
    throw BadInput(fmt::format("say which {0}, as in {0}[0].{1}", list_name, parts.front()));
  const std::string& wanted = parts.front();
  std::vector<std::string> labels;
  for (const toml::node& item : list) {
    labels.push_back(
        item.at_path("name").value_or(item.at_path("type").value_or(std::to_string(labels.size()))));
  }
  if (std::ranges::count(labels, wanted) > 1) {
    throw BadInput(fmt::format("more than one {0} is a `{1}`; pick one as in {0}[0]", list_name, wanted));
  }
  auto index = static_cast<std::size_t>(std::ranges::find(labels, wanted) - labels.begin());
  const char* end = wanted.data() + wanted.size();
  if (index == list.size() && std::from_chars(wanted.data(), end, index).ptr != end) index = list.size();
  if (index < list.size()) {
    parts = parts.subspan(1);
    return *list[index].as_table();
  }
  if (list.size() == 1 && list.front().at_path(wanted).is_table()) return *list.front().as_table();
  throw BadInput(fmt::format("there is no {} `{}`; {}", list_name, wanted, suggest(wanted, labels)));
}

// A value that is not TOML is text, so that a name or a colour needs no quotes to get past the shell.
toml::table parse_value(std::string_view text) {
  try {
    if (toml::table parsed = parse_toml(fmt::format("value = {}", text)); parsed.size() == 1) return parsed;
  } catch (const toml::parse_error& error) {
    if (text.starts_with('[') || text.starts_with('{')) {
      const std::string slip = slip_in_value(text);
      throw BadInput(slip.empty() ? std::string(error.description()) : slip);
    }
    if (text.starts_with("“") || text.starts_with("„") || text.starts_with("‘"))
      throw BadInput("quotes must be straight, and text needs none");
  }
  return toml::table{{"value", text}};
}

void assign(toml::table& table, const std::string& key, std::string_view value) {
  // Setting `count` must displace the file's `rate`, and a new `type` the old type's keys.
  bool is_emission = false;
  sim::for_each_alternative(sim::Emission{},
                            [&](const auto& emission) { is_emission |= key == emission.kName; });
  sim::for_each_alternative(sim::Emission{}, [&](auto rival) {
    if (!is_emission || key == rival.kName) return;
    sim::for_each_param(rival, [&](auto& /*member*/, const sim::Param& param) { table.erase(param.key); });
  });
  const toml::table parsed = parse_value(value);
  if (key == "type" && table[key].value<std::string>() != parsed["value"].value<std::string>()) {
    for (auto entry = table.begin(); entry != table.end();) {
      entry = entry->second.source().path ? table.erase(entry) : std::next(entry);
    }
  }
  // A copied node has no source, which is how errors tell a setting from the file.
  table.erase(key);
  table.insert(key, parsed["value"]);
}

}  // namespace

void apply_override(toml::table& document, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) throw BadInput("expected KEY=VALUE");
  const std::vector<std::string> key = parts_of(layout::trim(setting.substr(0, equals)));

  toml::table* table = &document;
  std::span<const std::string> parts = key;
  while (parts.size() > 1) {
    const std::string& name = parts.front();
    parts = parts.subspan(1);
    const bool is_list = table == &document && (name == "emitter" || name == "force" || name == "collider");
    if (is_list && !table->contains(name)) throw BadInput(fmt::format("the scene has no [[{}]]", name));
    toml::node& node = table->emplace<toml::table>(name).first->second;
    if (node.is_array_of_tables()) {
      table = &pick(*node.as_array(), name, parts);
    } else if (node.is_table()) {
      table = node.as_table();
    } else {
      throw BadInput(fmt::format("`{}` has no parts; set it whole", name));
    }
  }
  assign(*table, parts.front(), layout::trim(setting.substr(equals + 1)));
}

}  // namespace mote::app
