#include "layout/measure.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "layout/compile/compilers.h"
#include "layout/doubts.h"
#include "layout/error.h"
#include "layout/read/defined_types.h"
#include "layout/read/type_reader.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

std::vector<TypeLayout> read_subject(const ObjectFile& object, const Subject& subject,
                                     const std::vector<Parameter>& parameters) {
  std::vector<TypeLayout> layouts;
  if (!subject.kernel.empty()) {
    layouts.emplace_back(read_kernel(object, parameters)).name = subject.kernel;
    return layouts;
  }
  for (std::size_t index = 0; std::optional<TypeLayout>& layout : read_types(object)) {
    if (layout) layouts.emplace_back(std::move(*layout)).name = subject.types.at(index).name;
    ++index;
  }
  return layouts;
}

// A foreign host's library is not here. That is no fault of the user's file.
Compiled compile_any_host(const Build& build, const std::string& probe, bool keep_unused_types,
                          const std::stop_token& stop) {
  try {
    return compile_host(build, probe, keep_unused_types, stop);
  } catch (const CompileError& error) {
    const auto mentioned = [&error](const char* symptom) { return contains(error.what(), symptom); };
    const auto symptoms = {"file not found", "'std", "undeclared identifier", "_M_"};
    if (build.host_target.empty() || std::ranges::none_of(symptoms, mentioned)) throw;
    throw CannotTell(fmt::format(
        "the file needs more of {}'s libraries than Mote can stand in for. Move the type to a "
        "header with fewer includes, or give that host's own headers with --host-flag=-isystemDIR.\n{}",
        build.host_target, error.what()));
  }
}

std::string describe_host(const std::string& compiler, const Build& build, HostPass pass) {
  if (pass == HostPass::nvcc) return compiler + " in nvcc's host pass, as for a .cu file";
  return fmt::format("{}{}, as for a .cpp file{}", compiler,
                     build.host_target.empty() ? "" : " for " + build.host_target,
                     pass == HostPass::with_runtime ? " that includes cuda_runtime.h" : "");
}

}  // namespace

std::vector<TypeLayout> measure_device(const Build& build, const Subject& subject,
                                       const std::stop_token& stop) {
  const Compiled compiled = compile_device(build, probe_source(subject, Side::device), stop);
  const ObjectFile cubin(compiled.object);
  return read_subject(
      cubin, subject,
      subject.kernel.empty() ? std::vector<Parameter>{} : read_parameters(cubin, subject.kernel));
}

std::vector<Comparison> measure(const Build& build, const Subject& subject, const std::stop_token& stop) {
  std::stop_source host_stop;
  const std::stop_callback pass_on(stop, [&host_stop] { host_stop.request_stop(); });
  std::future<Compiled> host_job = std::async(std::launch::async, [&] {
    return compile_any_host(build, probe_source(subject, Side::host), false, host_stop.get_token());
  });
  std::vector<TypeLayout> device;
  try {
    device = measure_device(build, subject, stop);
  } catch (...) {
    host_stop.request_stop();
    throw;
  }
  std::vector<Parameter> parameters;
  if (!subject.kernel.empty()) {
    for (const Field* field : device.front().members())
      parameters.push_back({field->name, field->offset, field->size});
  }
  const Compiled compiled = host_job.get();
  const std::vector<TypeLayout> host = read_subject(ObjectFile(compiled.object), subject, parameters);
  if (host.size() != device.size()) throw CannotTell("a class is abstract on one side only");

  std::vector<Comparison> comparisons = compare_all(host, device);
  for (Comparison& comparison : comparisons) {
    std::string& origin = comparison.host.origin.detail;
    origin = describe_host(origin, build, compiled.pass);
    if (!compiled.plain_error.empty() && subject.kernel.empty()) {
      comparison.notes.push_back("The host is nvcc's own, because a .cpp file cannot compile this: " +
                                 compiled.plain_error);
    }
    add_doubts(comparison, build);
  }
  return comparisons;
}

std::vector<TypeName> list_types(const Build& build, const std::stop_token& stop) {
  const Compiled compiled = compile_any_host(build, probe_source({}, Side::host), true, stop);
  return defined_types(ObjectFile(compiled.object), build.file);
}

}  // namespace mote::layout
