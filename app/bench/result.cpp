#include "app/bench/result.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace mote::app {
namespace {

constexpr int kFormatVersion = 1;
constexpr const char* kRow = "{:<24}{:>14}{:>11}{:>8}{:>13}{:>10}{:>11}{:>10}\n";

std::string ms_text(std::optional<double> ms) { return ms ? fmt::format("{:.4g}", *ms) : "-"; }

}  // namespace

std::string table_heading(const sim::Backend& backend) {
  return fmt::format("{}: {}\n", backend.name(), backend.device_name()) +
         fmt::format(kRow, "case", "particles", "ms", "spread", "baseline ms", "speed-up", "limit ms",
                     "of limit");
}

std::string table_row(const Result& result) {
  const double ms = result.ms.median;
  return fmt::format(kRow, result.name, fmt::to_string(fmt::group_digits(result.particles)), ms_text(ms),
                     fmt::format("{:.1f}%", 100 * (result.ms.upper_quartile - result.ms.lower_quartile) / ms),
                     ms_text(result.baseline_ms),
                     result.baseline_ms ? fmt::format("{:.2f}x", *result.baseline_ms / ms) : "-",
                     ms_text(result.limit_ms),
                     result.limit_ms ? fmt::format("{:.0f}%", 100 * *result.limit_ms / ms) : "-");
}

std::string results_as_json(const sim::Backend& backend, std::span<const Result> results) {
  using Json = nlohmann::ordered_json;
  Json cases = Json::array();
  for (const Result& result : results) {
    Json& entry =
        cases.emplace_back(Json{{"name", result.name},
                                {"particles", result.particles},
                                {"ms", result.ms.median},
                                {"quartiles_ms", {result.ms.lower_quartile, result.ms.upper_quartile}}});
    if (result.baseline_ms) entry["baseline_ms"] = *result.baseline_ms;
    if (result.limit_ms) entry["limit_ms"] = *result.limit_ms;
  }
  const Json document{{"format_version", kFormatVersion},
                      {"mote", MOTE_VERSION},
                      {"backend", backend.name()},
                      {"device", backend.device_name()},
                      {"cases", cases}};
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mote::app
