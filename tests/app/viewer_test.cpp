// The viewer and its panel, driven by mouse and keyboard events.
#include "app/view/viewer.h"

#include <gmock/gmock.h>

#include "app/scene/scene_source.h"
#include "sim/error.h"
#include "tests/support/backends.h"
#include "tests/support/pictures.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr int kPanelWidth = 390;
constexpr ImVec2 kRateField{260, 252};
constexpr ImVec2 kInPicture{520, 200};

class Viewing : public OnBackend {
 protected:
  void open(app::Tab tab = app::Tab::scene) {
    const std::string file =
        workspace_.write("100%s##.toml", "[[emitter]]\nrate = 500\nstart = -5\nspread = 40\nsize = 0.1");
    const app::SceneSource source({.name = file, .settings = {}});
    viewer.emplace(source, selected, interop_.get(), *screen_, app::Viewer::Settings{tab});
    frames(3);
  }

  void frames(int count) {
    for (int frame = 0; frame < count && screen_->next_frame(); ++frame) {
      viewer->draw(1.0 / 60);
      screen_->present();
    }
  }

  void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddMousePosEvent(from.x, from.y);
    frames(1);
    io.AddMouseButtonEvent(button, true);
    frames(1);
    io.AddMousePosEvent(to.x, to.y);
    frames(1);
    io.AddMouseButtonEvent(button, false);
    frames(2);
  }

  void press(ImGuiKey key) {
    ImGui::GetIO().AddKeyEvent(key, true);
    ImGui::GetIO().AddKeyEvent(key, false);
    frames(3);
  }

  void type_rate(const char* text) {
    drag(kRateField, kRateField);
    ImGui::GetIO().AddInputCharactersUTF8(text);
    frames(1);
    press(ImGuiKey_Enter);
  }

  int red_in_panel() {
    return count_pixels(render::read_image(screen_->framebuffer(), screen_->pixels()), 0, kPanelWidth,
                        is_red);
  }
  const app::Scene& running() { return viewer->scene().running(); }

 private:
  Workspace workspace_;
  std::unique_ptr<app::Screen> screen_ = app::open_offscreen({640, 400});
  std::unique_ptr<render::Interop> interop_ = render::make_cuda_interop();

 protected:
  std::optional<app::Viewer> viewer;
};
MOTE_ON_BOTH_BACKENDS(Viewing);

TEST_P(Viewing, ATypedValueTakesEffectWithNoRestart) {
  open();
  type_rate("1250");
  EXPECT_EQ(viewer->stage().count_alive(), 2500);
  EXPECT_GT(viewer->playback().seconds(), 0.1);
}

TEST_P(Viewing, ABadValueIsMarkedAndTheLastGoodOneKeepsRunning) {
  open();
  for (const auto& [text, reason] :
       {std::pair{"-5", "out of range"}, {"nan", "NaN"}, {"9e11", "is available"}}) {
    ASSERT_EQ(red_in_panel(), 0);
    type_rate(text);
    ASSERT_EQ(viewer->scene().problems().size(), 1) << text;
    EXPECT_EQ(viewer->scene().problems()[0].key, "emitter[0].rate");
    EXPECT_THAT(viewer->scene().problems()[0].reason, HasSubstr(reason));
    EXPECT_GT(red_in_panel(), 200);
    EXPECT_EQ(viewer->stage().count_alive(), 1000);
    type_rate("500");
  }
}

TEST_P(Viewing, TheMouseOrbitsPansAndZoomsButNotOverThePanel) {
  open();
  const render::Camera start = running().camera;
  drag({200, 40}, {260, 60});
  EXPECT_EQ(running().camera, start);
  drag(kInPicture, {kInPicture.x + 40, kInPicture.y + 20});
  EXPECT_LT(running().camera.yaw, start.yaw);
  EXPECT_GT(running().camera.pitch, start.pitch);
  EXPECT_EQ(running().camera.target, start.target);
  drag(kInPicture, {kInPicture.x, kInPicture.y + 20}, ImGuiMouseButton_Right);
  EXPECT_GT(running().camera.target.y, start.target.y);
  ImGui::GetIO().AddMouseWheelEvent(0, 2);
  frames(1);
  EXPECT_LT(running().camera.distance, start.distance);
}

TEST_P(Viewing, PausesStepsRestartsAndSeeks) {
  open();
  press(ImGuiKey_Space);
  const double paused_at = viewer->playback().seconds();
  frames(5);
  EXPECT_EQ(viewer->playback().seconds(), paused_at);
  press(ImGuiKey_RightArrow);
  EXPECT_DOUBLE_EQ(viewer->playback().seconds(), paused_at + 1.0 / 60);
  drag({420, 376}, {420, 376});
  EXPECT_EQ(viewer->playback().seconds(), 0);
}

TEST_P(Viewing, OnAGpuEveryFrameIsEchoedAndAgrees) {
  open(app::Tab::layout);
  frames(30);
  EXPECT_EQ(red_in_panel(), 0);
  EXPECT_EQ(viewer->stage().echo().frames_differing(), 0);
  EXPECT_NEAR(viewer->stage().echo().frames_checked(), backend().is_cuda() ? 31 : 0,
              backend().is_cuda() ? 2 : 0);
}

TEST(Playback, KeepsToOneStepAFrameThroughJitterAndCapsCatchingUp) {
  app::Playback playback;
  playback.play(0.5 / 60, 60);
  for (int frame = 0; frame < 100; ++frame) {
    const double before = playback.seconds();
    playback.play((frame % 2 == 0 ? 1.1 : 0.9) / 60, 60);
    ASSERT_NEAR(playback.seconds() - before, 1.0 / 60, 1e-9);
  }
  playback.play(3600, 60);
  EXPECT_LT(playback.seconds(), 2);
}

TEST(LiveScene, AWorldThatCannotBeAllocatedIsTriedOnceAndTheOldOneReturns) {
  app::LiveScene scene({});
  scene.draft.world.seed = 2;
  std::vector<std::int64_t> seeds_loaded;
  for (int frame = 0; frame < 3; ++frame) {
    scene.apply({}, [&](const sim::World& world) {
      seeds_loaded.push_back(world.seed);
      if (world.seed == 2) throw Unavailable("no memory");
    });
  }
  EXPECT_THAT(seeds_loaded, testing::ElementsAre(2, 1));
  EXPECT_EQ(scene.running().world.seed, 1);
  EXPECT_EQ(scene.problems().at(0).reason, "no memory");
}

}  // namespace
}  // namespace mote::test
