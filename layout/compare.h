// The one comparison of a host layout with a device layout.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layout/model.h"

namespace mote::layout {

struct Difference {
  std::string field;  // empty when it is about the whole type
  std::string text;
};

struct Comparison {
  TypeLayout host;
  std::optional<TypeLayout> device;  // absent when nothing could witness the device's side
  std::vector<Difference> differences;

  [[nodiscard]] bool differs_at(const std::string& field) const;
  // "match", "mismatch" or "unknown"
  [[nodiscard]] const char* verdict() const;
};

// Fields come first, in the host's order, and then the whole type.
Comparison compare(TypeLayout host, std::optional<TypeLayout> device);

// Pairs types up in order. `device` may be empty.
std::vector<Comparison> compare_all(const std::vector<TypeLayout>& host,
                                    const std::vector<TypeLayout>& device);

}  // namespace mote::layout
