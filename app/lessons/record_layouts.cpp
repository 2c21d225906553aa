// A step of the build: record_layouts ROOT HOST_COMPILER OUTPUT
//
// It runs the layout checker on the lessons' code and writes the layouts as a string literal. So a lesson
// opens at once, and needs neither a GPU nor a compiler.
#include <fmt/format.h>

#include "app/lessons/layout_json.h"
#include "layout/check.h"
#include "layout/text.h"

namespace {

using namespace mote::layout;

nlohmann::json record(const std::string& root, const std::string& host_compiler) {
  const auto request_for = [&](const char* lesson) {
    return Request{.file = fmt::format("{}/app/lessons/code/{}.h", root, lesson),
                   .include_dirs = {root},
                   .defines = {"MOTE_HAS_CUDA=1"},
                   .host_flags = {"-std=c++20"},
                   .device_flags = {"-std=c++20"},
                   .host_compiler = host_compiler,
                   .find_fix = false};
  };
  nlohmann::json layouts;
  const auto add_type = [&](const char* lesson, const char* variant, const char* type) {
    Request request = request_for(lesson);
    request.type = fmt::format("mote::lessons::{}::{}::{}", lesson, variant, type);
    Comparison sides = check(request).at(0);
    sides.host.name = sides.device.value().name = type;
    layouts[lesson][variant] = {{"host", sides.host}, {"device", *sides.device}};
  };
  const auto add_kernel = [&](const char* lesson, const char* variant, const std::string& kernel) {
    Request request = request_for(lesson);
    request.kernel = fmt::format("mote::lessons::{}::{}", lesson, kernel);
    layouts[lesson][variant] = {{"device", device_layouts(request).at(0)}};
  };
  for (const char* variant : {"broken", "fixed"}) {
    add_type("functor_shift", variant, "Closure");
    add_type("struct_size", variant, "Emitter");
    add_type("array_stride", variant, "Emitter");
    add_type("arch_only_member", variant, "Jet");
    add_kernel("packed_arguments", variant, fmt::format("{}::fill", variant));
    add_kernel("nan_from_int", variant,
               fmt::format("shuffle<mote::lessons::nan_from_int::{}::to_output>", variant));
  }
  return layouts;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) {
    fmt::print(stderr, "usage: record_layouts ROOT HOST_COMPILER OUTPUT\n");
    return 2;
  }
  nlohmann::json layouts;
  try {
    layouts = record(arguments[1], arguments[2]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "the lessons' layouts were not recorded: {}\n", error.what());
    if (MOTE_HAS_CUDA) return 1;
    // A build without CUDA need not have nvcc. Its lessons then say why they cannot replay.
    layouts = {{"error", error.what()}};
  }
  write_text(arguments[3], fmt::format("R\"json({})json\"\n", layouts.dump()));
}
