#include "app/scene/reader.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <set>
#include <sstream>

#include "app/scene/slips.h"
#include "app/scene/suggest.h"

namespace mote::app {
namespace {

using sim::KeyPath;
using sim::Param;
using Keys = std::vector<std::string>;

constexpr std::size_t kMostProblems = 1000;

std::optional<double> number_in(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  return node.value_exact<double>();
}

template <std::size_t Count>
std::optional<std::array<float, Count>> numbers_in(const toml::node& node) {
  const toml::array* array = node.as_array();
  if (array == nullptr || array->size() != Count) return {};
  std::array<float, Count> numbers{};
  for (std::size_t index = 0; index < Count; ++index) {
    const std::optional<double> number = number_in(*array->get(index));
    if (!number) return {};
    numbers.at(index) = static_cast<float>(*number);
  }
  return numbers;
}

std::optional<sim::Color> hex_color_in(const toml::node& node) {
  const std::string text = node.value_exact<std::string>().value_or("");
  unsigned bits = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) return {};
  const auto channel = [bits](unsigned shift) { return static_cast<float>((bits >> shift) & 255U) / 255; };
  return sim::Color{channel(16), channel(8), channel(0)};
}

std::string what_is(const toml::node& node) {
  if (const auto* text = node.as_string()) return fmt::format("the text {:.60?}", text->get());
  if (const auto* array = node.as_array()) {
    const bool has_text =
        std::any_of(array->begin(), array->end(), [](const toml::node& item) { return item.is_string(); });
    return fmt::format("a list of {}{}", array->size(), has_text ? " with text in it" : "");
  }
  if (const auto* table = node.as_table()) {
    return table->contains("times") ? "an animation, which this key does not take" : "a table";
  }
  std::ostringstream text;
  text << toml::node_view<const toml::node>(node);
  return text.str();
}

// As in [0,5, 1,5].
bool has_bare_commas(const toml::node& node) {
  const toml::array* array = node.as_array();
  return array != nullptr &&
         std::adjacent_find(array->begin(), array->end(), [](const toml::node& a, const toml::node& b) {
           return a.is_integer() && b.is_integer() && a.source().end.column + 1 == b.source().begin.column;
         }) != array->end();
}

// A key that comes after a header belongs to that header's table, which is easy to forget.
bool is_top_level_key(std::string_view key) {
  bool found = false;
  const sim::World world;
  sim::for_each_param(world, [&]<class Member>(const Member&, const Param& param) {
    found = found || (std::is_arithmetic_v<Member> && key == param.key);
  });
  return found;
}

class Reader {
 public:
  explicit Reader(std::vector<sim::Problem>& problems) : problems_(problems) {}

  // `known` holds the keys that the caller has dealt with.
  template <sim::Described T>
  void read_table(const toml::table& table, T& object, const KeyPath& path, Keys known = {}) {
    read_members(table, object, path, known);
    refuse_unknown(table, path, known);
  }

 private:
  void refuse(const KeyPath& path, std::string reason) {
    if (problems_.size() < kMostProblems) problems_.push_back({path.text(), std::move(reason)});
  }

  void expected(std::string_view kind, const toml::node& node, const KeyPath& path) {
    refuse(path, fmt::format("expected {}, and found {}", kind, what_is(node)));
  }

  // For what is written with no quotes.
  void expected_bare(std::string_view kind, const toml::node& node, const KeyPath& path) {
    if (problems_.size() >= kMostProblems) return;
    expected(kind, node, path);
    const std::string slip = node.is_string() ? slip_in_value(node.as_string()->get()) : "";
    if (!slip.empty()) problems_.back().reason += "; " + slip;
    if (has_bare_commas(node)) problems_.back().reason += "; decimals follow a point, as in 1.5";
  }

  // A list is measured before it is read, since an item may take a thousand times the room of its text.
  bool is_too_long(const toml::node& node, std::size_t most, const KeyPath& path) {
    const std::size_t length = node.is_array() ? node.as_array()->size() : 0;
    if (length > most)
      refuse(path, fmt::format("there are {}, and a scene may have at most {}", length, most));
    return length > most;
  }

  void refuse_unknown(const toml::table& table, const KeyPath& path, const Keys& known) {
    for (const auto& [key, value] : table) {
      if (problems_.size() >= kMostProblems) return;
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      refuse(path / key.str(), is_top_level_key(key.str()) ? "it belongs at the top, before the first header"
                                                           : "unknown key; " + suggest(key.str(), known));
    }
  }

  template <sim::Described T>
  void read_members(const toml::table& table, T& object, const KeyPath& path, Keys& known) {
    sim::for_each_param(object, [&](auto& member, const Param& param) {
      if constexpr (requires { this->read_members(table, member, path, known); }) {
        if (sim::is_inline(param)) return read_members(table, member, path, known);
      }
      known.emplace_back(param.key);
      if (const toml::node* node = table.get(param.key)) read(*node, member, param, path / param.key);
    });
  }

  // Whichever alternative's key is present.
  template <class... Ts>
  void read_members(const toml::table& table, std::variant<Ts...>& variant, const KeyPath& path,
                    Keys& known) {
    const char* chosen = nullptr;
    sim::for_each_alternative(variant, [&](auto alternative) {
      const std::size_t first_key = known.size();
      read_members(table, alternative, path, known);
      if (!table.contains(alternative.kName)) {
        for (const std::string& key : std::span(known).subspan(first_key)) {
          if (table.contains(key))
            refuse(path / key, fmt::format("it goes with `{}`, which is not given", alternative.kName));
        }
        return;
      }
      if (chosen != nullptr) {
        refuse(path / alternative.kName, fmt::format("`{}` is given too; give only one of them", chosen));
      }
      chosen = alternative.kName;
      variant = alternative;
    });
  }

  template <sim::Described T>
  void read(const toml::node& node, T& object, const Param& param, const KeyPath& path) {
    if (!node.is_table()) return expected(fmt::format("a table, as in [{}]", param.key), node, path);
    read_table(*node.as_table(), object, path);
  }

  // `true` gives the defaults, and `false` leaves the table out.
  template <sim::Described T>
  void read(const toml::node& node, std::optional<T>& table, const Param& /*param*/, const KeyPath& path) {
    if (!node.is_table() && !node.is_boolean())
      return expected_bare("a table in braces, true or false", node, path);
    table = node.value_or(true) ? std::optional(T{}) : std::nullopt;
    if (node.is_table()) read_table(*node.as_table(), *table, path);
  }

  template <class... Ts>
  void read(const toml::node& node, std::variant<Ts...>& variant, const Param& /*param*/,
            const KeyPath& path) {
    const std::vector<const char*> names = sim::names_in(variant);
    const Keys types(names.begin(), names.end());
    const toml::table* table = node.as_table();
    if (table == nullptr) {
      const std::string example = nearest(node.value_or(std::string()), types).value_or(types.back());
      return expected(fmt::format(R"(a table such as {{ type = "{}" }})", example), node, path);
    }
    const toml::node* type = table->get("type");
    // Guessing a missing type would silently turn `[[force]]` into gravity.
    if (type == nullptr && types.size() > 1) {
      Keys keys;
      for (const auto& [key, value] : *table) keys.emplace_back(key.str());
      if (const auto meant = nearest("type", keys))
        return refuse(path / *meant, "unknown key; did you mean `type`?");
      return refuse(path, "it needs a `type`; " + suggest("", types));
    }
    const std::optional<std::size_t> index = type == nullptr ? 0 : choose(*type, types, path / "type");
    sim::for_each_alternative(variant, [&](auto alternative) {
      if (!index || types[*index] != sim::name_of(alternative)) return;
      read_table(*table, alternative, path, {"type"});
      variant = alternative;
    });
  }

  std::optional<std::size_t> choose(const toml::node& node, const Keys& names, const KeyPath& path) {
    const std::optional<std::string> name = node.value_exact<std::string>();
    if (!name) {
      expected(fmt::format(R"(a name in quotes, such as "{}")", names.front()), node, path);
    } else if (const auto found = std::ranges::find(names, *name); found != names.end()) {
      return found - names.begin();
    } else {
      refuse(path, fmt::format("{:.60?} is unknown; {}", *name, suggest(*name, names)));
    }
    return {};
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  void read(const toml::node& node, Enum& value, const Param& /*param*/, const KeyPath& path) {
    const auto names = names_of(value);
    if (const auto index = choose(node, {names.begin(), names.end()}, path))
      value = static_cast<Enum>(*index);
  }

  template <class T>
  void read(const toml::node& node, std::vector<T>& list, const Param& param, const KeyPath& path) {
    constexpr bool kOfTables = sim::Described<T> || requires { std::variant_size<T>::value; };
    const toml::array* array = node.as_array();
    if (array == nullptr) {
      return expected(kOfTables ? fmt::format("[[{}]], with double brackets", param.key) : "a list", node,
                      path);
    }
    if (is_too_long(node, kOfTables ? static_cast<std::size_t>(param.valid.high) : sim::kMaxValues, path))
      return;
    list.assign(array->size(), T{});
    for (std::size_t index = 0; index < list.size(); ++index)
      read(*array->get(index), list[index], param, path[index]);
  }

  // One value, or a list of them.
  template <class Value>
  void read(const toml::node& node, sim::Values<Value>& list, const Param& param, const KeyPath& path) {
    if (node.is_array() && !(std::is_same_v<Value, sim::Color> && numbers_in<3>(node)))
      return read(node, list.items, param, path);
    list.items.resize(1);
    read(node, list.items.front(), param, path);
  }

  template <class Value>
  void read_keys(const toml::table& table, sim::Curve<Value>& curve, const Param& param, const KeyPath& path,
                 sim::Limits times) {
    if (!table.contains("times") || !table.contains("values"))
      return refuse(path, "it needs `times` and `values`");
    if (is_too_long(*table.get("times"), sim::kMaxCurveKeys, path / "times") ||
        is_too_long(*table.get("values"), sim::kMaxCurveKeys, path / "values"))
      return;
    read(*table.get("times"), curve.times, Param{.valid = times}, path / "times");
    read(*table.get("values"), curve.values, param, path / "values");
  }

  template <class Value>
  void read(const toml::node& node, sim::Animated<Value>& setting, const Param& param, const KeyPath& path) {
    const toml::table* table = node.as_table();
    if (table == nullptr) return read(node, setting.value, param, path);
    refuse_unknown(*table, path, {"times", "values", "interpolation", "loop"});
    read_keys(*table, setting, param, path, {-sim::kMaxSeconds, sim::kMaxSeconds});
    if (const auto* times = (*table)["times"].as_array(); times != nullptr && times->empty())
      refuse(path, "an animation needs at least one key");
    if (const toml::node* how = table->get("interpolation"))
      read(*how, setting.interpolation, {}, path / "interpolation");
    if (const toml::node* loop = table->get("loop")) read(*loop, setting.loop, {}, path / "loop");
  }

  template <class Content>
  void read(const toml::node& node, sim::File<Content>& file, const Param& param, const KeyPath& path) {
    read(node, file.path, param, path);
  }

  void read(const toml::node& node, bool& flag, const Param& /*param*/, const KeyPath& path) {
    if (!node.is_boolean()) return expected_bare("true or false", node, path);
    flag = node.as_boolean()->get();
  }

  // One value, evenly spaced values, or times and values.
  template <class Value>
  void read(const toml::node& node, sim::Curve<Value>& curve, const Param& param, const KeyPath& path) {
    if (const toml::table* table = node.as_table()) {
      refuse_unknown(*table, path, {"times", "values"});
      return read_keys(*table, curve, param, path, {0, 1});
    }
    if (is_too_long(node, sim::kMaxCurveKeys, path)) return;
    sim::Values<Value> list;
    read(node, list, param, path);
    curve.values = std::move(list.items);
    curve.times.resize(curve.values.size());
    for (std::size_t key = 0; key < curve.times.size(); ++key) {
      curve.times[key] = key == 0 ? 0 : static_cast<float>(key) / static_cast<float>(curve.times.size() - 1);
    }
  }

  template <std::floating_point Number>
  void read(const toml::node& node, Number& value, const Param& param, const KeyPath& path) {
    const std::optional<double> number = number_in(node);
    if (!number) return expected_bare("a number " + sim::allowed_range(param), node, path);
    value = static_cast<Number>(*number);
  }

  void read(const toml::node& node, std::int64_t& value, const Param& param, const KeyPath& path) {
    const std::optional<std::int64_t> whole = node.is_number() ? node.value<std::int64_t>() : std::nullopt;
    if (!whole) return expected_bare("a whole number " + sim::allowed_range(param), node, path);
    value = *whole;
  }

  void read(const toml::node& node, std::string& text, const Param& /*param*/, const KeyPath& path) {
    if (!node.is_string()) return expected("text in quotes", node, path);
    text = node.as_string()->get();
  }

  void read(const toml::node& node, sim::Vec3& vector, const Param& /*param*/, const KeyPath& path) {
    const auto numbers = numbers_in<3>(node);
    if (!numbers) return expected_bare("three numbers, [x, y, z]", node, path);
    vector = std::bit_cast<sim::Vec3>(*numbers);
  }

  void read(const toml::node& node, sim::Range& range, const Param& param, const KeyPath& path) {
    if (const auto number = number_in(node)) {
      range.low = range.high = static_cast<float>(*number);
    } else if (const auto numbers = numbers_in<2>(node)) {
      range = std::bit_cast<sim::Range>(*numbers);
    } else {
      expected_bare("a number or [low, high], " + sim::allowed_range(param), node, path);
    }
  }

  void read(const toml::node& node, sim::Color& color, const Param& /*param*/, const KeyPath& path) {
    if (const auto hex = hex_color_in(node)) {
      color = *hex;
    } else if (const auto numbers = numbers_in<3>(node)) {
      color = std::bit_cast<sim::Color>(*numbers);
    } else {
      expected(R"(a colour, "#rrggbb" or [r, g, b] from 0 to 1)", node, path);
    }
  }

  std::vector<sim::Problem>& problems_;
};

// Names seed the random draws, so two emitters must never share the default one.
void name_the_unnamed(const toml::table& document, std::vector<sim::Emitter>& emitters) {
  const auto is_named = [&](std::size_t index) { return document["emitter"][index]["name"].is_string(); };
  std::set<std::string> taken;
  for (std::size_t index = 0; index < emitters.size(); ++index) {
    if (is_named(index)) taken.insert(emitters[index].name);
  }
  for (std::size_t index = 0, number = 1; index < emitters.size(); ++index) {
    while (!is_named(index) && !taken.insert(emitters[index].name).second) {
      emitters[index].name = fmt::format("{}-{}", sim::Emitter{}.name, ++number);
    }
  }
}

}  // namespace

Scene read_scene(const toml::table& document, std::vector<sim::Problem>& problems) {
  Scene scene;
  // A later format's keys would give a page of misleading errors.
  if (const std::int64_t version = document["version"].value_or(kSceneVersion); version > kSceneVersion) {
    problems.push_back(
        {"version", fmt::format("the scene has format {}, and this Mote reads up to {}; update Mote", version,
                                kSceneVersion)});
    return scene;
  }
  Reader(problems).read_table(document, scene, {});
  name_the_unnamed(document, scene.world.emitters);
  return scene;
}

}  // namespace mote::app
