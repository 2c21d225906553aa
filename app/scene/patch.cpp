#include "app/scene/patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "app/scene/entries.h"
#include "app/scene/reader.h"
#include "app/scene/source_text.h"
#include "sim/error.h"

namespace mote::app {
namespace {

using Kind = Entry::Kind;

constexpr int kMostPasses = 32;

// A value in its parts, so that one number of an array or one key of an animation can change alone.
Entry parts_of(const SourceText& source, const toml::node& node, std::string key) {
  Entry entry{.key = std::move(key)};
  if (const toml::array* array = node.as_array()) {
    entry.kind = Kind::list;
    for (const toml::node& item : *array) entry.members.push_back(parts_of(source, item, ""));
  } else if (const toml::table* table = node.as_table()) {
    entry.kind = Kind::table;
    for (const auto& [name, value] : *table)
      entry.members.push_back(parts_of(source, value, std::string(name)));
  }
  entry.text = source.text(source.span_of(node.source()));
  return entry;
}

Entry parts_of(const Entry& value) {
  const SourceText source("value = " + value.text);
  return parts_of(source, *source.root().get("value"), value.key);
}

std::string text_of(const Entry& entry) {
  return entry.text.empty() ? inline_text(entry, Defaults::left_out) : entry.text;
}

int likeness(const Entry& before, const Entry& after) {
  int score = 1;
  for (const Entry& member : after.members) {
    const Entry* old = member.is_default ? nullptr : before.find(member.key);
    if (old != nullptr && old->says_the_same(member)) score += member.key == "name" ? 1000 : 10;
  }
  return score;
}

// For each item that is wanted, the item of the file that it most likely came from, in order. This is the
// longest common subsequence, weighted.
std::vector<std::optional<std::size_t>> origins(const std::vector<Entry>& before,
                                                const std::vector<Entry>& after) {
  std::vector best(before.size() + 1, std::vector<int>(after.size() + 1));
  const auto if_paired = [&](std::size_t old, std::size_t now) {
    return likeness(before[old], after[now]) + best[old + 1][now + 1];
  };
  for (std::size_t old = before.size(); old-- > 0;) {
    for (std::size_t now = after.size(); now-- > 0;)
      best[old][now] = std::max({if_paired(old, now), best[old + 1][now], best[old][now + 1]});
  }
  std::vector<std::optional<std::size_t>> result(after.size());
  for (std::size_t old = 0, now = 0; old < before.size() && now < after.size();) {
    if (best[old][now] == if_paired(old, now)) {
      result[now++] = old++;
    } else {
      ++(best[old][now] == best[old + 1][now] ? old : now);
    }
  }
  return result;
}

// One pass. What it cannot do at once, such as taking a key's place from a table, the next pass finds.
class Patcher {
 public:
  Patcher(SourceText& source, bool is_first_pass) : source_(source), is_first_pass_(is_first_pass) {}

  void patch_file(const Entry& before, const Entry& after) {
    patch_table(source_.root(), before, after, {0, false});
    // They come after whatever the table at the file's end has gained.
    if (!sections_.empty()) append(sections_);
  }

 private:
  // How deep a table lies, and whether it is between braces or brackets.
  struct Place {
    int depth;
    bool enclosed;
  };

  void patch_table(const toml::table& table, const Entry& before, const Entry& after, Place place) {
    place.enclosed = place.enclosed || table.is_inline();
    std::vector<const Entry*> missing;
    for (const Entry& wanted : after.members) {
      const Entry* old = before.find(wanted.key);
      if (old != nullptr && old->says_the_same(wanted)) continue;
      if (const auto found = table.find(wanted.key); found != table.end()) {
        if (!patch(found->second, old == nullptr ? Entry{} : *old, wanted, {place.depth + 1, place.enclosed}))
          remove(found->first, found->second, place);
      } else if (old != nullptr || !wanted.is_default) {
        missing.push_back(&wanted);
      }
    }
    for (const auto& [key, node] : table) {
      if (after.find(key) != nullptr) continue;
      if (missing.empty() || place.depth == 0 || !is_one_piece(node)) {
        remove(key, node, place);
      } else {  // as when `count` takes over from `rate`
        source_.replace(span_of(key), missing.front()->key);
        source_.replace(span_of(node), text_of(*missing.front()));
        missing.erase(missing.begin());
      }
    }
    if (!missing.empty()) add(table, missing, place);
  }

  template <class Node>
  [[nodiscard]] Span span_of(const Node& node) const {
    return source_.span_of(node.source());
  }

  // A value after an equals sign, as against a table with a header or with dotted keys.
  static bool is_one_piece(const toml::node& node) {
    if (node.is_array_of_tables()) return is_one_piece(node.as_array()->front());
    return !node.is_table() || node.as_table()->is_inline();
  }

  [[nodiscard]] bool starts_at_a_header(const toml::node& node) const {
    return !is_one_piece(node) && source_.text()[span_of(node).begin] == '[';
  }

  // [camera.yaw] makes a table `camera`, which has no header of its own.
  [[nodiscard]] bool has_own_header(const toml::table& table, Place place) const {
    if (place.depth == 0 || !starts_at_a_header(table)) return false;
    const std::size_t begin = span_of(table).begin;
    return std::ranges::count(source_.text({begin, source_.text().find(']', begin)}), '.') + 1 == place.depth;
  }

  // Where the last of the node's values ends. With `headers`, the tables under later headers count.
  [[nodiscard]] std::size_t end_of(const toml::node& node, bool headers) const {
    if (is_one_piece(node)) return span_of(node).end;
    std::size_t end = span_of(node).begin;
    for (const auto& [key, member] : *node.as_table()) {
      if (headers || !starts_at_a_header(member)) end = std::max(end, end_of(member, headers));
    }
    return end;
  }

  // Before the key's indentation, and before the names that are dotted on to it.
  [[nodiscard]] std::size_t statement_begin(const toml::key& key) const {
    const std::size_t begin = span_of(key).begin;
    const std::size_t line = source_.line_begin(begin);
    return line + (source_.text({line, begin}).find_last_of("{,") + 1);
  }

  // False if the node has to go first.
  bool patch(const toml::node& node, const Entry& before, const Entry& after, Place place) {
    if (after.kind == Kind::value && before.kind == Kind::value && !before.text.empty() && !node.is_value()) {
      const Entry old = parts_of(before);
      const Entry wanted = parts_of(after);
      if (old.kind != Kind::value || wanted.kind != Kind::value) return patch(node, old, wanted, place);
    }
    const toml::array* array = node.as_array();
    if (node.is_table() && after.kind == Kind::table) {
      patch_table(*node.as_table(), before, after, place);
    } else if (array != nullptr && after.kind == Kind::list && after.text.empty()) {
      patch_list(*array, before, after, place);
    } else if (array != nullptr && has_only_new_values(before, after)) {  // an evenly spaced curve
      return patch(node, *before.find("values"), *after.find("values"), place);
    } else if (array != nullptr && is_list_of(array->size(), before) && is_list_of(array->size(), after)) {
      for (std::size_t index = 0; index < array->size(); ++index) {
        if (!before.members[index].says_the_same(after.members[index]))
          patch(*array->get(index), before.members[index], after.members[index], {place.depth, true});
      }
    } else if (is_one_piece(node)) {
      source_.replace(span_of(node), text_of(after));
    } else {
      return false;
    }
    return true;
  }

  static bool is_list_of(std::size_t size, const Entry& entry) {
    return entry.kind == Kind::list && entry.members.size() == size;
  }

  static bool has_only_new_values(const Entry& before, const Entry& after) {
    const Entry* old = before.find("times");
    const Entry* wanted = after.find("times");
    return old != nullptr && wanted != nullptr && old->says_the_same(*wanted);
  }

  void patch_list(const toml::array& array, const Entry& before, const Entry& after, Place place) {
    place.enclosed = is_one_piece(array);
    // Once the items are in their places, matching by name could mislead: default names shift with each
    // removal.
    if (!is_first_pass_ && array.size() == after.members.size()) {
      for (std::size_t index = 0; index < array.size(); ++index)
        patch_table(*array[index].as_table(), before.members[index], after.members[index], place);
      return;
    }
    std::vector<bool> is_kept(array.size());
    const toml::node* previous = nullptr;
    for (std::size_t index = 0; const auto& origin : origins(before.members, after.members)) {
      const Entry& wanted = after.members[index++];
      if (origin) {
        is_kept.at(*origin) = true;
        previous = array.get(*origin);
        patch_table(*previous->as_table(), before.members[*origin], wanted, place);
      } else {
        add_item(array, previous, after.key, wanted);
      }
    }
    for (std::size_t index = 0; index < array.size(); ++index) {
      if (is_kept[index]) continue;
      if (place.enclosed) {
        source_.replace(with_comma_after(span_of(array[index])), "");
      } else {
        remove_table(*array[index].as_table(), place);
      }
    }
  }

  void add_item(const toml::array& array, const toml::node* previous, const std::string& key,
                const Entry& item) {
    if (is_one_piece(array)) {
      if (previous != nullptr) return source_.insert(span_of(*previous).end, ", " + text_of(item));
      return source_.insert(span_of(array).begin + 1, text_of(item) + ", ");
    }
    const std::string lines = fmt::format("[[{}]]\n{}", key, lines_of(item, Defaults::left_out));
    if (previous == nullptr)
      return source_.insert(source_.with_comments_above(span_of(array).begin), lines + "\n");
    source_.insert(source_.with_comments_below(end_of(*previous, true)),
                   "\n\n" + lines.substr(0, lines.size() - 1));
  }

  void append(const std::string& lines) {
    const std::string& text = source_.text();
    source_.insert(text.size(), text.empty() || text.ends_with('\n') ? lines : "\n" + lines);
  }

  void add(const toml::table& table, const std::vector<const Entry*>& entries, Place place) {
    const toml::key* last = nullptr;
    std::size_t end = 0;
    std::size_t first_header = source_.text().size();
    for (const auto& [key, node] : table) {
      if (starts_at_a_header(node)) {
        first_header = std::min(first_header, source_.with_comments_above(span_of(node).begin));
      } else if (end_of(node, false) > end) {
        end = end_of(node, false);
        last = &key;
      }
    }
    // New keys are indented and dotted as the last one is.
    const std::string lead =
        last == nullptr ? "" : source_.text({statement_begin(*last), span_of(*last).begin});
    std::string keys;
    for (const Entry* entry : entries) {
      if (place.depth == 0 && entry->kind != Kind::value) {
        sections_ += section_text(*entry, Defaults::left_out);
      } else {
        const char* separator = !place.enclosed ? "\n" : last == nullptr ? ", " : ",";
        keys += fmt::format("{}{}{} = {}", separator, lead, entry->key, text_of(*entry));
      }
    }
    if (keys.empty()) return;
    if (last != nullptr) {
      source_.insert(place.enclosed ? end : source_.line_end(end), keys);
    } else if (place.enclosed) {
      source_.replace(span_of(table), "{" + keys.substr(1) + " }");
    } else if (has_own_header(table, place)) {
      source_.insert(source_.line_end(span_of(table).begin), keys);
    } else if (place.depth > 0) {
      sections_ += fmt::format("\n[{}]{}\n", name_in_header(table), keys);
    } else if (first_header < source_.text().size()) {
      source_.insert(first_header, keys.substr(1) + "\n\n");
    } else {
      append(keys.substr(1) + "\n");
    }
  }

  [[nodiscard]] std::string name_in_header(const toml::table& table) const {
    const std::size_t begin = span_of(table).begin + 1;
    return source_.text({begin, source_.text().find('.', begin)});
  }

  [[nodiscard]] Span with_comma_after(Span span) const {
    const std::size_t next = source_.text().find_first_not_of(" \t\r\n", span.end);
    return {span.begin, source_.text()[next] == ',' ? next + 1 : span.end};
  }

  void remove(const toml::key& key, const toml::node& node, Place place) {
    if (!is_one_piece(node)) return remove_table(*node.as_table(), {place.depth + 1, place.enclosed});
    const Span statement{statement_begin(key), span_of(node).end};
    if (!place.enclosed) return source_.replace({statement.begin, source_.next_line(statement.end)}, "");
    const bool follows_a_comma = source_.text()[statement.begin - 1] == ',';
    source_.replace(follows_a_comma ? Span{statement.begin - 1, statement.end} : with_comma_after(statement),
                    "");
  }

  // The comments that touch a table are about it, and go with it.
  void remove_table(const toml::table& table, Place place) {
    const bool is_block = has_own_header(table, place);
    if (is_block) {
      source_.replace({source_.with_empty_line_above(source_.with_comments_above(span_of(table).begin)),
                       source_.next_line(source_.with_comments_below(end_of(table, false)))},
                      "");
    }
    for (const auto& [key, node] : table) {
      if (!is_block || starts_at_a_header(node)) remove(key, node, place);
    }
  }

  SourceText& source_;
  bool is_first_pass_;
  std::string sections_;
};

}  // namespace

std::string patch_scene(std::string text, const Scene& scene) {
  const Entry wanted = entries_of(scene);
  try {
    // One change can call for another: with the first unnamed emitter gone, the second needs its name.
    for (int pass = 0; pass < kMostPasses; ++pass) {
      SourceText source(text);
      std::vector<sim::Problem> problems;
      const Entry present = entries_of(read_scene(source.root(), problems));
      if (problems.empty() && present.says_the_same(wanted)) return text;
      Patcher(source, pass == 0).patch_file(present, wanted);
      text = source.changed();
    }
  } catch (const toml::parse_error& error) {
    throw Unavailable(fmt::format("the edits do not fit into the file's text ({})", error.description()));
  }
  throw Unavailable("the edits do not fit into the file's text");
}

}  // namespace mote::app
