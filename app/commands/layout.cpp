#include "app/commands/layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/inspect/functor_layouts.h"
#include "layout/report.h"

namespace mote::app {

int run_command(const LayoutOptions& options, Platform& platform) {
  const std::vector<layout::Comparison> comparisons =
      compare_functor_layouts(*sim::select_backend(options.backend, platform.cuda.get()).backend);
  if (options.json) {
    fmt::print("{}", layout::json_report(comparisons));
  } else {
    const layout::Comparison& first = comparisons.front();
    fmt::print(
        "host:   {}\ndevice: {}\n", first.host.origin.describe(),
        first.device ? first.device->origin.describe() : "not available, because this build has no CUDA");
    for (const layout::Comparison& comparison : comparisons)
      fmt::print("\n{}", layout::text_report(comparison));
  }
  const auto agrees = [](const layout::Comparison& comparison) { return comparison.differences.empty(); };
  return std::ranges::all_of(comparisons, agrees) ? kSuccess : kFailure;
}

}  // namespace mote::app
