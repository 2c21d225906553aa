#include "app/commands/view.h"

#include <fmt/format.h>

#include "app/files/png.h"
#include "app/scene/writer.h"
#include "app/view/screen.h"
#include "app/view/viewer.h"
#include "sim/error.h"
#include "sim/stopwatch.h"

namespace mote::app {
namespace {

constexpr std::int64_t kDefaultFrames = 60;
constexpr double kFixedFrameSeconds = 1.0 / 60;

// With no display, the frame goes to a picture instead.
std::unique_ptr<Screen> open_screen(ViewOptions& options, const std::string& title) {
  if (!options.offscreen) {
    try {
      return open_window(options.size, title + " - Mote");
    } catch (const Unavailable& error) {
      tell(fmt::format("no window opened, because {}; drawing offscreen", error.what()));
      options.offscreen = true;
    }
    if (options.screenshot.empty()) options.screenshot = unused_name("mote.png");
  }
  return open_offscreen(options.size);
}

void rescue(Document& document) {
  try {
    if (const std::filesystem::path file = document.rescue(); !file.empty())
      tell("your unsaved edits are in " + std::filesystem::absolute(file).string());
  } catch (const std::runtime_error& error) {
    tell(fmt::format("{}. Here is the scene with your unsaved edits:\n{}", error.what(),
                     write_scene(document.draft())));
  }
}

void run_until_closed(Viewer& viewer, Screen& screen) try {
  viewer.go_live();
  sim::Stopwatch stopwatch;
  while (!viewer.is_closed()) {
    if (screen.next_frame()) {
      viewer.draw(stopwatch.lap_ms() / 1000);
      screen.present();
      if (viewer.is_at_rest()) screen.rest();
    } else {
      viewer.ask_to_close();
      if (!viewer.is_closed()) screen.stay_open();
    }
  }
} catch (...) {
  rescue(viewer.document());
  throw;
}

// Frame n is n sixtieths of a second in, however long it takes to draw. The last is left in the back buffer.
void run_frames(Viewer& viewer, Screen& screen, std::int64_t frames) {
  viewer.layout_header().wait();
  if (viewer.classroom() != nullptr) viewer.classroom()->wait();
  // The panel takes two frames to find its layout, and the driver to compile its shaders.
  for (int settling = 0; settling < 2 && screen.next_frame(); ++settling) viewer.draw(0);
  glFinish();
  const sim::Stopwatch stopwatch;
  std::int64_t drawn = 0;
  for (; drawn < frames && screen.next_frame(); ++drawn) {
    viewer.draw(drawn == 0 ? 0 : kFixedFrameSeconds);
    if (drawn + 1 < frames) screen.present();
  }
  glFinish();
  const double rate = 1000 * static_cast<double>(drawn) / stopwatch.ms();
  fmt::print(
      "{} frames of {}x{} at {:.1f} frames a second, with {} particles alive\n", drawn, screen.pixels().width,
      screen.pixels().height, rate,
      viewer.classroom() != nullptr ? viewer.classroom()->count_alive() : viewer.stage().count_alive());
}

int view(ViewOptions options, Platform& platform) {
  if (!options.screenshot.empty()) require_extension(options.screenshot, ".png");
  if (!options.header.file.empty() && options.tab == Tab::scene) options.tab = Tab::layout;
  if (!options.lesson.empty() && options.lesson != lessons::kPlayground)
    (void)lessons::find_lesson(options.lesson);
  const SceneSource source(options.simulation.scene);
  Document::Loaded scene{source, source.load_unscaled({})};  // first, so that a wrong one opens no window

  const std::unique_ptr<Screen> screen = open_screen(options, source.title());
  const sim::SelectedBackend selected = open_backend_for_gl(options.simulation.backend, platform);
  const bool is_scripted = options.frames || options.offscreen || !options.screenshot.empty();
  Viewer viewer(
      std::move(scene), selected, platform.interop.get(), *screen,
      {options.tab, options.interface_scale, options.header, options.gizmos.value_or(!is_scripted)});
  viewer.playback().seek(options.seconds);
  viewer.playback().paused = options.paused;

  std::optional<OutputFile> screenshot;
  if (!options.screenshot.empty()) screenshot.emplace(options.screenshot, OutputFile::Existing::replace);
  if (!options.lesson.empty()) {
    viewer.open_lesson({options.lesson, options.predict.value_or(!is_scripted),
                        options.fixed ? lessons::Variant::fixed : lessons::Variant::broken});
  }
  if (is_scripted) {
    run_frames(viewer, *screen, options.frames.value_or(kDefaultFrames));
  } else {
    run_until_closed(viewer, *screen);
  }
  if (screenshot) {
    write_png(*screenshot, render::read_image(screen->framebuffer(), screen->pixels()));
    screenshot->commit();
    fmt::print("{}\n", std::filesystem::absolute(options.screenshot).string());
  }
  return kSuccess;
}

}  // namespace

int run_command(const ViewOptions& options, Platform& platform) { return view(options, platform); }

}  // namespace mote::app
