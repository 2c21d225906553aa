// The one comparison of a host layout with a device layout.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "layout/model.h"

namespace mote::layout {

enum class Aspect : std::uint8_t { presence, offset, width, kind, size, alignment };

struct Difference {
  std::string field;  // empty when it is about the whole type
  std::string text;
  Aspect aspect = Aspect::offset;
};

// A reason why the device's side may not be the one that the user's program will meet.
struct Doubt {
  std::string text;
  bool excuses_differences = true;  // if not, it only stands in the way of a match
};

struct LineEdit {
  Place place;
  std::string before;
  std::string after;  // empty to delete the line
};

// A change that was made to a copy, compiled and seen to match.
struct Fix {
  std::vector<std::string> steps;
  std::vector<LineEdit> edits;
};

enum class Verdict : std::uint8_t { match, unknown, mismatch };  // from best to worst

struct Comparison {
  TypeLayout host;
  std::optional<TypeLayout> device;  // absent when nothing could witness the device's side
  std::vector<Difference> differences;
  std::vector<Doubt> doubts{};
  std::vector<std::string> notes{};  // worth knowing, whatever the verdict
  std::optional<Fix> fix{};

  [[nodiscard]] bool differs_at(const std::string& field) const;
  [[nodiscard]] Verdict outcome() const;
  // "match", "mismatch" or "unknown"
  [[nodiscard]] const char* verdict() const;
  // The difference that the later ones follow from: the first, or what is wrong inside it. Null if none.
  [[nodiscard]] const Difference* root_difference() const;
};

// Whether a scalar written as one kind keeps its meaning when it is read as the other.
bool reads_alike(Kind host, Kind device);

// Fields come first, in the order of their bytes, and then the whole type.
Comparison compare(TypeLayout host, std::optional<TypeLayout> device);

// Pairs types up in order. `device` may be empty.
std::vector<Comparison> compare_all(const std::vector<TypeLayout>& host,
                                    const std::vector<TypeLayout>& device);

// The first of those with the worst verdict. There must be at least one.
const Comparison& worst(std::span<const Comparison> comparisons);

}  // namespace mote::layout
