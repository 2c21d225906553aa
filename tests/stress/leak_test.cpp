// A long session in the viewer must hold no more at its end than near its start.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "app/scene/writer.h"
#include "app/view/viewer.h"
#include "render/offscreen_context.h"
#include "tests/stress/census.h"
#include "tests/stress/random_scenes.h"
#include "tests/support/backends.h"
#include "tests/support/fake_cuda.h"

namespace mote::test {
namespace {

constexpr int kScenes = 12;
constexpr int kRoundsInALap = 4;
constexpr render::Size kUsualSize{64, 40};  // too small for the panel
constexpr render::Size kWithPanel{300, 90};

// In bytes a round. It is the median, since a driver's caches grow by fits and starts, and a leak grows in
// every round.
std::int64_t usual_host_growth(const std::vector<Census>& rounds) {
  std::vector<std::int64_t> growths;
  for (std::size_t round = kRoundsInALap; round < rounds.size(); ++round)
    growths.push_back((rounds[round].host_bytes - rounds[round - kRoundsInALap].host_bytes) / kRoundsInALap);
  std::ranges::sort(growths);
  return growths.at(growths.size() / 2);
}

// An offscreen picture that can change its size, as a window does.
class ResizableScreen final : public app::Screen {
 public:
  void resize(render::Size size) { target_ = render::RenderTarget(size, GL_RGBA8); }

  bool next_frame() override {
    ImGui::GetIO().DisplaySize = {static_cast<float>(pixels().width), static_cast<float>(pixels().height)};
    return true;
  }
  void present() override { context_->present(); }
  [[nodiscard]] GLuint framebuffer() const override { return target_.framebuffer(); }
  [[nodiscard]] render::Size pixels() const override { return target_.size(); }
  [[nodiscard]] float interface_scale() const override { return 0.5F; }

 private:
  std::unique_ptr<app::Screen> context_ = app::open_offscreen({1, 1});
  render::RenderTarget target_{kUsualSize, GL_RGBA8};
};

class LongSession : public OnBackend {
 protected:
  void SetUp() override {
    OnBackend::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    for (int number = 0; number < kScenes; ++number)
      folder_.write(fmt::format("{}.toml", number), app::write_scene(scenes_.scene(number, 0)));
    folder_.write("rest.toml", "[[emitter]]\ncount = 10");
    viewer_.emplace(app::Scene{}, selected, interop_.get(), screen_, app::Viewer::Settings{.gizmos = true});
  }

  void start_from(int seed) {
    random_.seed(seed);
    viewer_->document().draft() = scenes_.scene(seed, 0);
    viewer_->playback() = {};
    viewer_->catch_up().waits = true;
  }

  void act_at_random() {
    app::Document& document = viewer_->document();
    const auto up_to = [this](int most) { return 1 + static_cast<int>(random_() % most); };
    const int choice = up_to(100);
    if (choice <= 3) {
      document.open(folder_.path(fmt::format("{}.toml", up_to(kScenes) - 1)));
    } else if (choice <= 15) {
      screen_.resize(choice == 4 ? kWithPanel
                                 : render::Size{up_to(kUsualSize.width), up_to(kUsualSize.height)});
    } else if (choice <= 20) {
      choice <= 18 ? document.undo() : document.redo();
    } else if (choice <= 22) {
      document.draft().world.seed = -1;  // a draft that is refused
      frame();
      document.undo();
    } else {
      document.draft().world.seed = std::abs(document.draft().world.seed);  // redo may have brought it back
      for (const app::Scene before = document.draft(); document.draft() == before;)
        scenes_.edit(document.draft());
    }
    if (choice % 10 == 0 || viewer_->playback().seconds() > 1) viewer_->playback().seek(0.01 * up_to(100));
    frame();
  }

  // In the same state each time, so that what is held can be compared.
  Census rest() {
    screen_.resize(kWithPanel);
    viewer_->document().open(folder_.path("rest.toml"));
    for (int count = 0; count < 8; ++count) frame();
    return take_census();
  }

 private:
  void frame() {
    screen_.next_frame();
    viewer_->draw(1.0 / 60);
    screen_.present();
  }

  Workspace folder_;
  RandomScenes scenes_{folder_, 1e5};
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  ResizableScreen screen_;
  std::unique_ptr<render::Interop> interop_ = render::make_cuda_interop();
  std::optional<app::Viewer> viewer_;
};
MOTE_ON_BOTH_BACKENDS(LongSession);

// Each mix of looks has a shader, which is kept once it is built. So the acts come round again, and only the
// first lap may grow.
TEST_P(LongSession, TenThousandEditsResizesAndSwitchesLeakNothing) {
  constexpr int kRounds = 20;
  constexpr int kActs = 500;
  std::vector<Census> rounds;
  rounds.reserve(kRounds);
  for (int round = 0; round < kRounds; ++round) {
    start_from(round % kRoundsInALap);
    for (int act = 0; act < kActs; ++act) act_at_random();
    const Census held = rest();
    if (round + 1 >= kRoundsInALap) rounds.push_back(held);
  }
  RecordProperty("host_bytes_gained_a_round", fmt::to_string(usual_host_growth(rounds)));
  const Census& early = rounds.front();
  const Census& last = rounds.back();
  EXPECT_GT(early.gl_objects, 0);
  EXPECT_EQ(last.gl_objects, early.gl_objects);
  EXPECT_EQ(early.device_bytes > 0, backend().is_cuda());
  EXPECT_LE(last.device_bytes, early.device_bytes);
  EXPECT_EQ(last.shared_with_cuda, early.shared_with_cuda);
  EXPECT_LT(usual_host_growth(rounds), 8 * kActs);
}

// The stand-in for a GPU keeps its copies in host memory.
TEST(DeviceCopies, GoWithTheirSceneAndNeedNoFurtherEdit) {
  const render::OffscreenContext context;
  FakeMachine machine;
  const app::Platform platform = fake_platform(machine);
  const std::unique_ptr<sim::Backend> backend = platform.cuda->open({});
  app::Stage stage(*backend, platform.interop.get());
  const render::RenderTarget target({8, 8}, GL_RGBA8);
  const auto held_with = [&](const std::string& text) {
    stage.load(app::SceneSource({}, "[[emitter]]\ncount = 1\n" + text).load().world);
    for (int frame = 0; frame < 8; ++frame)
      stage.draw(sim::ticks_at_step(frame), {}, {}, {target.framebuffer(), 0, 0, target.size()});
    return take_census().host_bytes;
  };
  const std::int64_t before = held_with("");
  const std::int64_t more =
      held_with("[[collider]]\ntype = 'mesh'\nfile = 'built-in:logo.obj'\nresolution = 200") - before;
  EXPECT_GT(more, 2'000'000);
  EXPECT_LT(held_with("") - before, more / 10);
}

}  // namespace
}  // namespace mote::test
