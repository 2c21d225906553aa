#include "layout/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mote::layout {

bool Comparison::differs_at(const std::string& field) const {
  return std::ranges::find(differences, field, &Difference::field) != differences.end();
}

const char* Comparison::verdict() const {
  if (!device) return "unknown";
  return differences.empty() ? "match" : "mismatch";
}

Comparison compare(TypeLayout host, std::optional<TypeLayout> device) {
  std::vector<Difference> differences;
  const auto check = [&](const std::string& field, const char* what, std::size_t on_host,
                         std::size_t on_device) {
    if (on_host == on_device) return;
    differences.push_back(
        {field, fmt::format("{} is {} on the host and {} on the device", what, on_host, on_device)});
  };
  if (device) {
    for (const Field& field : host.fields) {
      if (const Field* twin = device->find(field.name)) {
        check(field.name, "offset", field.offset, twin->offset);
        check(field.name, "width", field.size, twin->size);
      } else {
        differences.push_back({field.name, "exists only on the host"});
      }
    }
    for (const Field& field : device->fields) {
      if (host.find(field.name) == nullptr) differences.push_back({field.name, "exists only on the device"});
    }
    check({}, "size", host.size, device->size);
    // Alone it moves no field, but it moves the whole type inside any closure that holds it.
    check({}, "alignment", host.alignment, device->alignment);
  }
  return {std::move(host), std::move(device), std::move(differences)};
}

std::vector<Comparison> compare_all(const std::vector<TypeLayout>& host,
                                    const std::vector<TypeLayout>& device) {
  std::vector<Comparison> comparisons;
  comparisons.reserve(host.size());
  for (std::size_t index = 0; index < host.size(); ++index) {
    comparisons.push_back(
        compare(host[index], index < device.size() ? std::optional(device[index]) : std::nullopt));
  }
  return comparisons;
}

}  // namespace mote::layout
