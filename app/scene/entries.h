// A scene as a tree of keys and TOML text. The writer prints it, and saving compares two of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote::app {

struct Scene;

struct Entry {
  enum class Kind : std::uint8_t { value, table, list };

  Kind kind = Kind::value;
  std::string key{};   // empty for an item of a list
  std::string text{};  // of a value
  std::vector<Entry> members{};
  bool is_default = false;  // so that it means the same if it is left out

  [[nodiscard]] const Entry* find(std::string_view member) const;
  [[nodiscard]] bool says_the_same(const Entry& other) const;
};

Entry entries_of(const Scene& scene);

enum class Defaults : bool { left_out, written };

// What follows the equals sign.
std::string inline_text(const Entry& entry, Defaults defaults);
// The table's keys, one a line, with no header.
std::string lines_of(const Entry& table, Defaults defaults);
// A table or a list at the top level, with its headers. An empty line comes before each.
std::string section_text(const Entry& entry, Defaults defaults);

}  // namespace mote::app
