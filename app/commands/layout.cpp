#include "app/commands/layout.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <future>

#include "app/inspect/functor_layouts.h"
#include "layout/asserts.h"
#include "layout/check.h"
#include "layout/python/emit.h"
#include "layout/report.h"
#include "sim/error.h"

namespace mote::app {
namespace {

constexpr int kCannotTell = 3;

volatile std::sig_atomic_t caught_signal = 0;  // a handler can reach nothing but a global

// The compilers have process groups of their own, where Ctrl-C does not reach. So the signal is held back
// until they have been stopped and their files removed.
template <class Work>
auto interruptibly(Work work) {
  constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), kSignals.size()> previous{};
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    previous.at(index) = std::signal(kSignals.at(index), [](int number) { caught_signal = number; });
    if (previous.at(index) == SIG_IGN) std::signal(kSignals.at(index), SIG_IGN);
  }
  std::stop_source stop;
  auto result = std::async(std::launch::async, work, stop.get_token());
  while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (caught_signal != 0) stop.request_stop();
  }
  for (std::size_t index = 0; index < kSignals.size(); ++index)
    std::signal(kSignals.at(index), previous.at(index));
  if (caught_signal != 0) std::raise(caught_signal);
  return result.get();
}

int status_of(const std::vector<layout::Comparison>& comparisons) {
  return std::array{kSuccess, kCannotTell, kFailure}.at(
      static_cast<std::size_t>(layout::worst(comparisons).outcome()));
}

int report_functors(const LayoutOptions& options, Platform& platform) {
  const std::vector<layout::Comparison> comparisons =
      compare_functor_layouts(*sim::select_backend(options.backend, platform.cuda.get()).backend);
  if (options.json) {
    fmt::print("{}", layout::json_report(comparisons));
  } else {
    const layout::Comparison& first = comparisons.front();
    fmt::print(
        "host:   {}\ndevice: {}\n", first.host.origin.describe(),
        first.device ? first.device->origin.describe() : "not available, because this build has no CUDA");
    for (const layout::Comparison& comparison : comparisons) {
      fmt::print("\n{}: {}\n", comparison.host.name, comparison.verdict());
      for (const layout::Difference& difference : comparison.differences) {
        fmt::print("  {}: {}\n", difference.field.empty() ? comparison.host.name : difference.field,
                   difference.text);
      }
      fmt::print("{}", layout::text_byte_map(comparison, wants_color()));
    }
  }
  return status_of(comparisons);
}

std::string emitted(Emit form, const layout::Request& request, const std::stop_token& stop) {
  if (form == Emit::asserts) {
    if (request.packed || request.dtype)
      throw layout::InputError("--emit asserts is for a C++ host, not for Python");
    layout::Request only_measure = request;
    only_measure.find_fix = false;
    return layout::static_asserts(layout::check(only_measure, stop));
  }
  constexpr std::array kWriters{layout::numpy_module, layout::ctypes_module, layout::struct_formats};
  return kWriters.at(static_cast<std::size_t>(form))(layout::device_layouts(request, stop));
}

int emit(const LayoutOptions& options) {
  fmt::print("{}", interruptibly([&](const std::stop_token& stop) {
               return emitted(options.emit, options.request, stop);
             }));
  return kSuccess;
}

int report_file(const LayoutOptions& options) {
  const layout::Request& request = options.request;
  const std::vector<layout::Comparison> comparisons =
      interruptibly([&](const std::stop_token& stop) { return layout::check(request, stop); });
  const bool lists_all = request.type.empty() && request.kernel.empty();
  fmt::print("{}", options.json ? layout::json_report(comparisons, lists_all)
                                : layout::text_report(comparisons, wants_color()));
  return status_of(comparisons);
}

}  // namespace

int run_command(const LayoutOptions& options, Platform& platform) {
  if (options.request.file.empty()) return report_functors(options, platform);
  try {
    return options.emit == Emit::nothing ? report_file(options) : emit(options);
  } catch (const layout::InputError& error) {
    throw BadInput(error.what());
  } catch (const std::exception& error) {
    // Whatever else went wrong, it must not end in the status that means a mismatch.
    if (options.json) fmt::print("{}", layout::json_unknown(error.what()));
    tell(fmt::format("cannot tell: {}", error.what()));
    return kCannotTell;
  }
}

}  // namespace mote::app
