#include "app/commands/doctor.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/files/video.h"
#include "app/inspect/functor_layouts.h"
#include "app/view/stage.h"
#include "layout/compile/toolchain.h"
#include "render/offscreen_context.h"
#include "render/window.h"
#include "sim/error.h"
#include "sim/host_memory.h"

namespace mote::app {
namespace {

constexpr render::Size kTrialSize{64, 64};

void report(std::string_view topic, std::string_view finding) { fmt::print("{:<11}{}\n", topic, finding); }

// Leaves a context current and returns true, or says why not.
template <class Context, class... Arguments>
bool try_context(std::string_view topic, std::optional<Context>& context, const Arguments&... arguments) {
  try {
    context.emplace(arguments...);
    report(topic, render::describe_gl());
  } catch (const Unavailable& error) {
    report(topic, fmt::format("not available: {}", error.what()));
  }
  return context.has_value();
}

// Few commands need these, so a missing one is no failure.
template <class Find>
void report_program(std::string_view topic, Find find) {
  try {
    report(topic, std::string(find()));
  } catch (const std::runtime_error& error) {
    report(topic, error.what());
  }
}

bool report_layouts(sim::Backend& backend) {
  const std::vector<layout::Comparison> all = compare_functor_layouts(backend);
  if (!all.front().device) {
    report("layout", "unknown, because this build has no CUDA");
    return true;
  }
  const auto differing = std::ranges::count_if(all, [](const auto& one) { return !one.differences.empty(); });
  report("layout", fmt::format("{} of {} functors differ between host and device ({})", differing, all.size(),
                               all.front().device->origin.describe()));
  return differing == 0;
}

// Draws the default scene, as the window would.
bool report_drawing(sim::Backend& backend, Platform& platform) {
  const Scene scene = SceneSource({}).load();
  const render::RenderTarget target(kTrialSize, GL_RGBA8);
  Stage stage(backend, platform.interop.get());
  stage.load(scene.world);
  render::Image image;
  for (int step = 0; step < 3; ++step) {
    stage.draw(sim::ticks_at_step(step), scene.camera.at(0), {}, {target.framebuffer(), 0, 0, kTrialSize});
    image = render::read_image(target.framebuffer(), kTrialSize);
  }
  report("interop", stage.buffers().describe_path());
  const auto lit = std::ranges::count_if(image.rgb, [](std::uint8_t level) { return level > 0; });
  report("drawing", lit > 0 ? "works: a trial frame shows particles" : "FAILS: a trial frame is black");
  if (backend.is_cuda()) {
    report("echo", fmt::format("the device misread a functor in {} of {} trial frames",
                               stage.echo().frames_differing(), stage.echo().frames_checked()));
  }
  return lit > 0 && stage.echo().frames_differing() == 0;
}

}  // namespace

int run_command(const DoctorOptions& options, Platform& platform) {
  report("mote", MOTE_VERSION);
  std::optional<render::OffscreenContext> offscreen;
  std::optional<render::Window> window;
  const bool works_offscreen = try_context("offscreen", offscreen);
  offscreen.reset();
  // Interop depends on the context, so try it in the one that `mote view` would use.
  if (!try_context("window", window, kTrialSize, "Mote", render::Window::Visibility::hidden) &&
      works_offscreen) {
    offscreen.emplace();
  }
  const bool has_gl = window || offscreen;

  const auto [backend, why_not_cuda] =
      has_gl ? open_backend_for_gl(options.backend, platform) : open_backend(options.backend, platform);
  report("back end", fmt::format("{}: {}, {} free", backend->name(), backend->device_name(),
                                 sim::format_bytes(static_cast<double>(backend->free_bytes()))));
  if (!backend->is_cuda()) report("CUDA", "not in use: " + why_not_cuda);
  const bool layouts_agree = report_layouts(*backend);
  const bool draws = has_gl && report_drawing(*backend, platform);
  report_program("ffmpeg", find_ffmpeg);
  report_program("nvcc", layout::find_nvcc);
  report_program("g++", layout::find_host_compiler);
  report_program("clang++", layout::find_clang);
  return layouts_agree && draws ? kSuccess : kFailure;
}

}  // namespace mote::app
