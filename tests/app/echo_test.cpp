// The layout panel's two checks: the survey of offsets, and the echo of values.
#include <gmock/gmock.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "app/inspect/functor_layouts.h"
#include "app/panel/echo_view.h"
#include "app/panel/theme.h"
#include "app/view/screen.h"
#include "sim/step.h"
#include "tests/app/shifted_functor.h"
#include "tests/support/backends.h"
#include "tests/support/pictures.h"

namespace mote::test {
namespace {

class Echo : public OnBackend {
 protected:
  void launch(const Shifted& functor) {
#if MOTE_HAS_CUDA
    if (backend().is_cuda()) return launch_on_gpu(backend(), functor);
#endif
    // With no GPU, take the fields from where the device would: y and z one float further on.
    Shifted misread = functor;
    misread.y = functor.z;
    misread.z = functor.spare;
    sim::write_echo(misread, functor.echo);
  }

  std::vector<app::EchoedField> echo_of(Shifted functor, std::uint64_t frames_differing) {
    app::EchoMonitor<Shifted> monitor(backend());
    functor.echo = monitor.begin_frame(1);
    launch(functor);
    monitor.end_frame(std::span(&functor, 1));
    while (monitor.frames_checked() == 0) (void)monitor.begin_frame(0);
    EXPECT_EQ(monitor.frames_differing(), frames_differing);
    return monitor.fields(0);
  }

  static int red_pixels(std::span<const app::EchoedField> fields) {
    const std::unique_ptr<app::Screen> screen = app::open_offscreen({400, 200});
    app::apply_theme(1);
    for (int frame = 0; frame < 2 && screen->next_frame(); ++frame) {
      ImGui_ImplOpenGL3_NewFrame();
      ImGui::NewFrame();
      ImGui::SetNextWindowPos({});
      ImGui::SetNextWindowSize({400, 200});
      ImGui::Begin("echo");
      app::draw_echo(fields, Shifted::kName);
      ImGui::End();
      ImGui::Render();
      ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
    return count_pixels(render::read_image(screen->framebuffer(), screen->pixels()), 0, 400, is_red);
  }
};
MOTE_ON_BOTH_BACKENDS(Echo);

TEST_P(Echo, ShowsAMismatchedFunctorInRedByField) {
  using testing::FieldsAre;
  const std::vector<app::EchoedField> fields = echo_of({}, 1);
  EXPECT_THAT(fields, testing::ElementsAre(FieldsAre("shifted", "x", "1", "1", false),
                                           FieldsAre("shifted", "y", "2", "3", true),
                                           FieldsAre("shifted", "z", "3", "4", true)));
  EXPECT_GT(red_pixels(fields), 10);
  EXPECT_EQ(red_pixels(echo_of({.y = 7, .z = 7, .spare = 7}, 0)), 0);
}

TEST_P(Echo, ALaunchThatNeverReportsIsNoPass) {
  app::EchoMonitor<Shifted> monitor(backend());
  const Shifted functor{.echo = monitor.begin_frame(1)};
  monitor.end_frame(std::span(&functor, 1));
  while (monitor.frames_checked() == 0) (void)monitor.begin_frame(0);
  EXPECT_EQ(monitor.frames_differing(), 1);
}

TEST_P(Echo, TheSurveySaysWhereItsNumbersCameFrom) {
  const layout::Comparison step = app::compare_functor_layouts(backend()).at(0);
  EXPECT_EQ(step.host.size, sizeof(sim::Step));
  EXPECT_EQ(step.host.find("slots")->offset, 6 * sizeof(void*) + 2 * sizeof(std::uint32_t));
  ASSERT_EQ(step.device.has_value(), MOTE_HAS_CUDA == 1);
  if (!step.device) return;
  EXPECT_EQ(step.device->origin.source,
            backend().is_cuda() ? layout::Source::running_device : layout::Source::device_compiler);
  EXPECT_EQ(step.device->find("slots")->offset, 6 * sizeof(void*) + 2 * sizeof(std::uint32_t));
  EXPECT_TRUE(step.differences.empty());
}

}  // namespace
}  // namespace mote::test
