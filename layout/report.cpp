#include "layout/report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "layout/byte_map.h"

namespace mote::layout {
namespace {

using Json = nlohmann::ordered_json;

std::string letters(const ByteLine& line) {
  std::string text;
  for (const int owner : line) text += owner_letter(owner);
  return text;
}

std::string place(const Field* field) {
  return field == nullptr ? "-" : fmt::format("{:>4} +{}", field->offset, field->size);
}

std::string extent(const TypeLayout& type) {
  return fmt::format("{} B, align {}", type.size, type.alignment);
}

Json to_json(const TypeLayout& type) {
  constexpr std::array kSources{"host-compiler", "device-compiler", "running-device"};
  Json fields = Json::array();
  for (const Field& field : type.fields) {
    fields.push_back({{"name", field.name},
                      {"offset", field.offset},
                      {"size", field.size},
                      {"alignment", field.alignment}});
  }
  return {{"source", kSources.at(static_cast<std::size_t>(type.origin.source))},
          {"origin", type.origin.describe()},
          {"size", type.size},
          {"alignment", type.alignment},
          {"fields", fields}};
}

}  // namespace

std::string text_report(const Comparison& comparison) {
  const auto& [host, device, differences] = comparison;
  std::string text = fmt::format("{}: {}\n", host.name, comparison.verdict());
  const auto add_row = [&text](std::string_view label, std::string_view left, std::string_view right) {
    text += fmt::format("  {:<24}{:<20}{}", label, left, right);
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  };
  for (const auto& [field, difference] : differences) {
    text += fmt::format("  ! {}: {}\n", field.empty() ? host.name : field, difference);
  }
  add_row("", "host", "device");
  add_row("", extent(host), device ? extent(*device) : "not available");
  for (int index = 0; const Field& field : host.fields) {
    add_row(fmt::format("{} {}", owner_letter(index++), field.name), place(&field),
            place(device ? device->find(field.name) : nullptr));
  }
  for (const ByteMapRow& row : byte_map(comparison)) {
    add_row(fmt::format("bytes {}-{}", row.offset, row.offset + row.lines * kLineBytes - 1),
            letters(row.host), letters(row.device));
  }
  return text;
}

std::string json_report(std::span<const Comparison> comparisons) {
  Json types = Json::array();
  for (const Comparison& comparison : comparisons) {
    Json differences = Json::array();
    for (const auto& [field, text] : comparison.differences)
      differences.push_back({{"field", field}, {"text", text}});
    types.push_back({{"name", comparison.host.name},
                     {"verdict", comparison.verdict()},
                     {"differences", differences},
                     {"host", to_json(comparison.host)},
                     {"device", comparison.device ? to_json(*comparison.device) : Json()}});
  }
  return Json{{"format_version", 1}, {"types", types}}.dump(2) + "\n";
}

}  // namespace mote::layout
