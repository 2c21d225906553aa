// The viewer and its panel, driven by mouse and keyboard events.
#include <gmock/gmock.h>

#include "sim/error.h"
#include "tests/support/in_viewer.h"
#include "tests/support/pictures.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr int kPanelWidth = 390;
constexpr ImVec2 kRateField{260, 433};
constexpr ImVec2 kInPicture{520, 200};

class Viewing : public InViewer {
 protected:
  Viewing() : InViewer({640, 480}) {}

  void open(app::Tab tab = app::Tab::scene) {
    open_text("[[emitter]]\nrate = 500\nstart = -5\nspread = 40\nsize = 0.1", {tab}, "100%s##.toml");
  }

  void type_rate(const char* text) {
    click(kRateField);
    type(text);
  }

  int red_in_panel() { return count_pixels(picture(), 0, kPanelWidth, is_red); }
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
  const auto start = running().camera;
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
  click({420, 456});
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
