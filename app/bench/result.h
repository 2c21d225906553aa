// What a benchmark case measured, and how that is shown.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/bench/timing.h"

namespace mote::app {

struct Result {
  std::string name;
  std::uint64_t particles = 0;  // alive
  Timing ms;
  std::optional<double> baseline_ms = {};
  std::optional<double> limit_ms = {};
};

std::string table_heading(const sim::Backend& backend);
std::string table_row(const Result& result);
std::string results_as_json(const sim::Backend& backend, std::span<const Result> results);

}  // namespace mote::app
