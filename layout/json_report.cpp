#include <array>
#include <nlohmann/json.hpp>

#include "layout/explain.h"
#include "layout/report.h"

namespace mote::layout {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

template <class Enum, std::size_t N>
const char* name_of(Enum value, const std::array<const char*, N>& names) {
  return names.at(static_cast<std::size_t>(value));
}

Json to_json(const Field& field) {
  constexpr std::array kKinds{"bytes", "struct",  "integer", "signed",      "unsigned",
                              "bool",  "pointer", "float",   "long-double", "big-endian"};
  Json json{{"name", field.name}, {"offset", field.offset}, {"size", field.size}};
  if (field.alignment != 0) json["align"] = field.alignment;
  if (!field.type.empty()) json.update({{"type", field.type}, {"kind", name_of(field.kind, kKinds)}});
  if (!field.extents.empty()) json["extents"] = field.extents;
  if (field.bits != 0) json.update({{"first_bit", field.first_bit}, {"bits", field.bits}});
  return json;
}

Json to_json(const TypeLayout& type) {
  constexpr std::array kSources{"host-compiler", "device-compiler", "running-device", "python", "none"};
  Json fields = Json::array();
  for (const Field& field : type.fields) fields.push_back(to_json(field));
  return {{"source", name_of(type.origin.source, kSources)},
          {"origin", type.origin.describe()},
          {"size", type.size},
          {"align", type.alignment},
          {"fields", fields}};
}

Json to_json(const Fix& fix) {
  Json edits = Json::array();
  for (const auto& [place, before, after] : fix.edits) {
    edits.push_back({{"file", place.file}, {"line", place.line}, {"before", before}, {"after", after}});
  }
  return {{"steps", fix.steps}, {"edits", edits}};
}

Json to_json(const Comparison& comparison) {
  constexpr std::array kAspects{"presence", "offset", "width", "kind", "size", "align"};
  Json json{
      {"name", comparison.host.name}, {"verdict", comparison.verdict()}, {"summary", headline(comparison)}};
  for (const char* list : {"differences", "reads", "doubts"}) json[list] = Json::array();
  for (const auto& [field, text, aspect] : comparison.differences) {
    json["differences"].push_back({{"field", field}, {"aspect", name_of(aspect, kAspects)}, {"text", text}});
  }
  for (const Misread& misread : misreads(comparison))
    json["reads"].push_back({{"field", misread.field}, {"text", misread.text}});
  for (const Doubt& doubt : comparison.doubts) json["doubts"].push_back(doubt.text);
  json["notes"] = comparison.notes;
  json["cause"] = comparison.outcome() == Verdict::mismatch ? Json(cause(comparison)) : Json();
  json["fix"] = comparison.fix ? to_json(*comparison.fix) : Json();
  json["not_ruled_out"] = not_ruled_out(comparison);
  json["host"] = to_json(comparison.host);
  json["device"] = comparison.device ? to_json(*comparison.device) : Json();
  return json;
}

// A path or a line of source need not be UTF-8.
std::string dump(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string json_report(std::span<const Comparison> comparisons, bool list_all) {
  Json json{{"format_version", kFormatVersion}};
  json.update(to_json(worst(comparisons)));
  if (list_all) {
    for (const Comparison& comparison : comparisons) json["types"].push_back(to_json(comparison));
  }
  return dump(json);
}

std::string json_unknown(const std::string& reason) {
  return dump({{"format_version", kFormatVersion},
               {"verdict", "unknown"},
               {"summary", reason},
               {"host", nullptr},
               {"device", nullptr}});
}

}  // namespace mote::layout
