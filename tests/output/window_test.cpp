// The Output tab, and the job that it runs beside the window.
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include "app/panel/output_tab.h"
#include "app/scene/scene_source.h"
#include "app/view/screen.h"
#include "tests/output/outputs.h"

namespace mote::test {
namespace {

using app::BackgroundJob;
using testing::Contains;
using testing::HasSubstr;

constexpr std::size_t kPlyStill = 9;

std::string program() { return std::filesystem::read_symlink("/proc/self/exe").replace_filename("mote"); }

class OutputTab : public Outputs {
 protected:
  OutputTab() : Outputs({"export"}) {}
};
MOTE_ON_BOTH_BACKENDS(OutputTab);

TEST_P(OutputTab, TheButtonExportsTheSceneAsEdited) {
  app::Scene scene = app::SceneSource({.name = workspace.path("scene.toml"), .settings = {}}).load();
  scene.world.seed = 7;
  app::OutputTab tab({.product = kPlyStill, .name = workspace.path("from tab")}, backend(), program());
  const std::unique_ptr<app::Screen> screen = app::open_offscreen({400, 400});
  int frames = 0;
  ASSERT_TRUE(eventually([&] {
    screen->next_frame();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowSize({400, 400});
    ImGui::Begin("tab");
    if (++frames == 2) ImGui::ActivateItemByID(ImGui::GetID("Export"));
    tab.draw(scene, 1.5);
    ImGui::End();
    ImGui::EndFrame();
    return files_in("").contains("from tab.ply");
  }));
  run({"-o", "typed.ply", "--time", "1.5", "--set", "seed=7"});
  EXPECT_TRUE(bytes("from tab.ply") == bytes("typed.ply"));
}

TEST(OutputForm, ANameBecomesAFileOfTheFormat) {
  EXPECT_EQ((app::OutputForm{.name = "-50%done.MP4"}.arguments(0)),
            (Words{"render", "--output=-50%%done.mp4", "--frames=0-299", "--fps=30", "--size=1920x1080"}));
  EXPECT_EQ(
      (app::OutputForm{.product = kPlyStill, .name = "v1.2", .keep = 0.5, .if_there = 1}.arguments(2.5)),
      (Words{"export", "--output=v1.2.ply", "--time=2.5", "--keep=0.5", "--overwrite"}));
}

TEST(OutputForm, AGifGetsAnEvenFrameRateUnlessOneWasChosen) {
  constexpr std::size_t kGif = 2;
  app::OutputForm form{.name = "a"};
  form.change_product(kGif);
  EXPECT_THAT(form.arguments(0), testing::IsSupersetOf({"--output=a.gif", "--frames=0-249", "--fps=25"}));
  form.fps = 10;
  form.change_product(0);
  EXPECT_THAT(form.arguments(0), testing::IsSupersetOf({"--frames=0-249", "--fps=10"}));
}

TEST(BackgroundJob, ItReportsProgressAndStopsWhenAsked) {
  const Workspace workspace;
  BackgroundJob job(program(), {"export", "/dev/stdin", "-o", workspace.path("a.usd"), "--frames", "0-9999"},
                    kSpray);
  ASSERT_TRUE(eventually([&] {
    job.update();
    return job.share_done() > 0;
  }));
  EXPECT_THAT(job.progress(), HasSubstr("of 10000 frames"));
  job.stop();
  ASSERT_TRUE(eventually([&] {
    job.update();
    return job.is_over();
  }));
  EXPECT_EQ(job.state(), BackgroundJob::State::stopped);
  EXPECT_THAT(read_file(workspace.path("a.usd")), testing::StartsWith("PXR-USDC"));
}

TEST(BackgroundJob, AFailureComesWithItsCause) {
  const Workspace workspace;
  BackgroundJob job(program(), {"render", "/dev/stdin", "-o", workspace.write("a.png", "precious")}, kSpray);
  ASSERT_TRUE(eventually([&] {
    job.update();
    return job.is_over();
  }));
  EXPECT_EQ(job.state(), BackgroundJob::State::failed);
  EXPECT_THAT(job.messages(), Contains(HasSubstr("a.png exists")));
}

}  // namespace
}  // namespace mote::test
