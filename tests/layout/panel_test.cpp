// A user's header in the window.
#include <functional>
#include <thread>

#include "app/scene/scene_source.h"
#include "app/view/viewer.h"
#include "tests/layout/checking.h"
#include "tests/support/pictures.h"

namespace mote::test {
namespace {

constexpr const char* kBroken = "struct S { int a; long double b; };";
constexpr const char* kSound = "struct S { int a; double b; };";

// Polls, since the watch works on a thread of its own. It gives up after a minute.
bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 3000; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

using HeaderWatching = Checking;

TEST_F(HeaderWatching, FollowsSavesRenamesErrorsAndIncludedFiles) {
  const std::string file = write("s.h", kBroken);
  const app::HeaderWatch watch({.file = file, .type = "S", .find_fix = false});
  const auto comes_to = [&watch](const std::string& text) {
    return eventually([&] {
      const auto result = watch.state().result;
      return result &&
             contains(result->comparisons.empty() ? result->error : verdicts(result->comparisons)[0], text);
    });
  };
  EXPECT_TRUE(comes_to("S: mismatch"));
  write("s.h", "struct S { oops };");
  EXPECT_TRUE(comes_to("oops"));
  write("inner.h", kSound);
  std::filesystem::rename(write("s.h.new", "#include \"inner.h\""), file);
  EXPECT_TRUE(comes_to("S: match"));
  write("inner.h", kBroken);
  EXPECT_TRUE(comes_to("S: mismatch"));
}

class HeaderInWindow : public Checking {
 protected:
  void open(const Request& request) {
    const app::SceneSource source({.name = write("scene.toml", "[[emitter]]\nrate = 1"), .settings = {}});
    viewer_.emplace(source, selected_, nullptr, *screen_,
                    app::Viewer::Settings{app::Tab::layout, 1, request});
    frames(3);
  }

  void frames(int count) {
    for (int frame = 0; frame < count && screen_->next_frame(); ++frame) {
      viewer_->draw(1.0 / 60);
      screen_->present();
    }
  }

  void click(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    frames(4);
  }

  bool shows_red() {
    frames(1);
    return count_pixels(render::read_image(screen_->framebuffer(), screen_->pixels()), 0,
                        screen_->pixels().width, is_red) > 50;
  }

  [[nodiscard]] bool is_open() const { return viewer_->layout_header().is_open(); }

 private:
  std::unique_ptr<app::Screen> screen_ = app::open_offscreen({900, 500});
  sim::SelectedBackend selected_ = sim::select_backend(sim::BackendChoice::cpu, nullptr);
  std::optional<app::Viewer> viewer_;
};

constexpr ImVec2 kPathBox{170, 143};
constexpr ImVec2 kLastButton{345, 143};

TEST_F(HeaderInWindow, ATypedPathOpensAndTheVerdictFollowsTheFile) {
  open({});
  ASSERT_FALSE(shows_red());
  click(kPathBox);
  ImGui::GetIO().AddInputCharactersUTF8(write("100%s##.h", kBroken).c_str());
  ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, true);
  ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, false);
  frames(5);
  ASSERT_TRUE(is_open());
  EXPECT_TRUE(eventually([this] { return shows_red(); }));
  write("100%s##.h", kSound);
  EXPECT_TRUE(eventually([this] { return !shows_red(); }));
}

TEST_F(HeaderInWindow, FramesGoOnWhileACompilerHangs) {
  const std::string compiler = write("hang", "#!/bin/sh\nsleep 6000");
  std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
  open({.file = write("s.h", kSound), .host_compiler = compiler});
  frames(10);
  // Had a frame waited for it, the time limit's error would be showing.
  EXPECT_FALSE(shows_red());
  ASSERT_TRUE(is_open());
  click(kLastButton);
  EXPECT_FALSE(is_open());
}

}  // namespace
}  // namespace mote::test
