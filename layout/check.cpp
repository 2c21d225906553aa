#include "layout/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

#include "layout/compile/scratch.h"
#include "layout/conditionals.h"
#include "layout/doubts.h"
#include "layout/fix/search.h"
#include "layout/measure.h"
#include "layout/python/dtype.h"
#include "layout/python/emit.h"
#include "layout/python/pairing.h"
#include "layout/python/struct_format.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

// Types that are compiled in one go.
struct Batch {
  Build build;
  Subject subject;
};

bool names_its_subject(const Request& request) { return !request.type.empty() || !request.kernel.empty(); }

bool has_structs_under_cuda_test(const std::filesystem::path& file) {
  const std::vector<std::string> lines = split_lines(read_text(file));
  for (const Conditional& directives : cuda_conditionals(lines)) {
    for (std::size_t index = directives.front(); index < directives.back(); ++index) {
      const auto is_there = [&](const char* word) {
        return find_word(lines[index], word) != std::string::npos;
      };
      if (is_there("struct") || is_there("class") || is_there("union")) return true;
    }
  }
  return false;
}

std::vector<Batch> plan_batches(const Request& request, const std::stop_token& stop) {
  const Build build = plan_build(request);
  if (!request.type.empty()) return {{build, {.types = {{request.type}}}}};
  if (!request.kernel.empty()) return {{build, {.kernel = request.kernel}}};

  std::vector<Batch> batches{{build, {list_types(build, stop)}}};
  if (!build.nvcc_is_host && build.host_target.empty() && has_structs_under_cuda_test(build.file)) {
    // A .cpp file may not see all the structs. Those that only it sees never reach a GPU.
    Batch& in_cu_files = batches.emplace_back(build, Subject{});
    in_cu_files.build.nvcc_is_host = true;
    std::vector<TypeName>& shared = batches.front().subject.types;
    std::vector<TypeName>& others = in_cu_files.subject.types;
    others = list_types(in_cu_files.build, stop);
    std::erase_if(shared, [&](const TypeName& type) { return std::ranges::count(others, type) == 0; });
    std::erase_if(others, [&](const TypeName& type) { return std::ranges::count(shared, type) != 0; });
  }
  std::erase_if(batches, [](const Batch& batch) { return batch.subject.types.empty(); });
  return batches;
}

template <class Result>
std::vector<Result> require_some(std::vector<Result> results, const Request& request) {
  if (!results.empty()) return results;
  if (names_its_subject(request))
    throw InputError(fmt::format("{} is abstract; check a class derived from it", request.type));
  throw InputError(
      fmt::format("{} defines no struct to check. Name an included type or a template's instance with "
                  "--type, or a kernel with --kernel",
                  request.file.string()));
}

// A name from debug information may not compile, as when a template's argument is private. Halving finds
// it, so that it costs only its own verdict.
std::vector<Comparison> measure_listed(const Build& build, std::span<const TypeName> types,
                                       const std::stop_token& stop) {
  try {
    return measure(build, {{types.begin(), types.end()}}, stop);
  } catch (const CompileError& error) {
    if (!contains(error.what(), "--type")) throw;
    if (types.size() == 1) {
      // One is checked inside the class that it is private to, and the other never reaches a GPU.
      if (contains(error.what(), "inaccessible") || contains(error.what(), "incomplete type")) return {};
      Comparison failed = compare({types.front().name, {}, 0, 0, {}}, std::nullopt);
      failed.notes.emplace_back(error.what());
      return {failed};
    }
  }
  std::vector<Comparison> comparisons = measure_listed(build, types.first(types.size() / 2), stop);
  std::ranges::move(measure_listed(build, types.subspan(types.size() / 2), stop),
                    std::back_inserter(comparisons));
  return comparisons;
}

void add_fixes(std::span<Comparison> comparisons, const Batch& batch, const std::stop_token& stop) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < comparisons.size(); index = next++) {
      Comparison& comparison = comparisons[index];
      if (comparison.outcome() != Verdict::mismatch) continue;
      Subject alone = batch.subject;
      std::erase_if(alone.types, [&](const TypeName& type) { return type.name != comparison.host.name; });
      comparison.fix = find_fix(batch.build, alone, comparison, stop);
      if (!comparison.fix)
        comparison.notes.emplace_back(
            "None of the changes that Mote tried gave a match, so it suggests no fix.");
    }
  };
  std::vector<std::future<void>> workers(
      std::min<std::size_t>(comparisons.size(), std::max(std::thread::hardware_concurrency(), 1U)));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

// The cure for Python is the format that the device's layout spells, read back and compared like the user's.
std::optional<Fix> python_fix(const Request& request, const TypeLayout& device) {
  try {
    const std::string text = request.packed ? struct_format(device) : dtype_literal(device);
    const TypeLayout sent = request.packed ? read_struct_format(text) : read_dtype(text, false);
    if (!compare_python(sent, device).differences.empty()) return std::nullopt;
    return Fix{{request.packed ? fmt::format("Pack with '{}'", text) : fmt::format("Use np.dtype({})", text)},
               {}};
  } catch (const InputError&) {
    return std::nullopt;  // Python has no such type
  }
}

Comparison check_python(const Request& request, const Batch& batch, const std::stop_token& stop) {
  const TypeLayout sent =
      request.packed ? read_struct_format(*request.packed) : read_dtype(*request.dtype, request.align_dtype);
  const TypeLayout device = require_some(measure_device(batch.build, batch.subject, stop), request).front();
  Comparison comparison = compare_python(sent, device);
  add_doubts(comparison, batch.build);
  if (request.find_fix && comparison.outcome() == Verdict::mismatch)
    comparison.fix = python_fix(request, device);
  return comparison;
}

}  // namespace

std::vector<Comparison> check(const Request& request, const std::stop_token& stop) {
  const std::vector<Batch> batches = plan_batches(request, stop);
  if (request.packed || request.dtype) return {check_python(request, batches.front(), stop)};
  std::vector<Comparison> all;
  for (const Batch& batch : batches) {
    std::vector<Comparison> comparisons = names_its_subject(request)
                                              ? measure(batch.build, batch.subject, stop)
                                              : measure_listed(batch.build, batch.subject.types, stop);
    if (request.find_fix) add_fixes(comparisons, batch, stop);
    std::ranges::move(comparisons, std::back_inserter(all));
  }
  return require_some(std::move(all), request);
}

std::vector<Comparison> check_source(std::string_view source, Request request, const std::stop_token& stop) {
  const Scratch scratch;
  const std::string name = request.file.has_filename() ? request.file.filename() : "source.cuh";
  request.file = scratch.path() / name;
  write_text(request.file, source);
  std::vector<Comparison> comparisons = check(request, stop);
  for (Comparison& comparison : comparisons) {
    if (!comparison.fix) continue;
    for (LineEdit& edit : comparison.fix->edits) edit.place.file = scratch.with_real_paths(edit.place.file);
  }
  return comparisons;
}

std::vector<TypeLayout> device_layouts(const Request& request, const std::stop_token& stop) {
  std::vector<TypeLayout> layouts;
  for (const Batch& batch : plan_batches(request, stop)) {
    std::ranges::move(measure_device(batch.build, batch.subject, stop), std::back_inserter(layouts));
  }
  return require_some(std::move(layouts), request);
}

}  // namespace mote::layout
