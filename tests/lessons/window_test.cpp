// The lessons and the playground in the window.
#include <gmock/gmock.h>

#include <thread>

#include "app/scene/scene_source.h"
#include "app/view/viewer.h"
#include "tests/support/backends.h"
#include "tests/support/pictures.h"

namespace mote::test {
namespace {

using lessons::Variant;

class LessonWindow : public OnBackend {
 protected:
  void open_scene() {
    viewer.emplace(app::Scene{}, selected, nullptr, *screen_, app::Viewer::Settings{app::Tab::lessons});
    frames(3);
  }

  void open(const app::Classroom::Opening& opening) {
    open_scene();
    viewer->open_lesson(opening);
    viewer->classroom()->wait();
    frames(3);
  }

  void frames(int count) {
    for (int frame = 0; frame < count && screen_->next_frame(); ++frame) viewer->draw(1.0 / 60);
  }

  void press(ImGuiKey key) {
    ImGui::GetIO().AddKeyEvent(key, true);
    ImGui::GetIO().AddKeyEvent(key, false);
    frames(3);
  }

  void click(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
    frames(4);
  }

  // In the lower half, where the bytes and the values are.
  int red_pixels() {
    render::Image image = render::read_image(screen_->framebuffer(), screen_->pixels());
    image.size.height /= 2;
    return count_pixels(image, 0, image.size.width, is_red);
  }

  // The compilers run on a thread of their own. This gives up after a minute.
  bool playground_comes_to(std::size_t host_size, std::size_t device_size) {
    for (int tries = 0; tries < 600; ++tries) {
      frames(1);
      const layout::Comparison* sides = viewer->classroom()->playground()->comparison();
      if (sides != nullptr && sides->host.size == host_size && sides->device->size == device_size)
        return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return false;
  }

  app::LessonPage& page() { return *viewer->classroom()->lesson(); }

 private:
  std::unique_ptr<app::Screen> screen_ = app::open_offscreen({1280, 720});

 protected:
  std::optional<app::Viewer> viewer;  // after the screen, so that it ends first
};
MOTE_ON_BOTH_BACKENDS(LessonWindow);

TEST_P(LessonWindow, APredictionRevealsTheMisreadsAndTheFixClearsThem) {
  open({"std140"});
  EXPECT_EQ(red_pixels(), 0);
  EXPECT_EQ(viewer->classroom()->count_alive(), 0);
  click({1000, 228});  // the first choice
  ASSERT_TRUE(page().revealed);
  EXPECT_GT(red_pixels(), 50);
  EXPECT_NEAR(viewer->classroom()->count_alive(), 10000, 500);
  press(ImGuiKey_F);
  EXPECT_EQ(page().variant, Variant::fixed);
  EXPECT_EQ(red_pixels(), 0);
  press(ImGuiKey_Space);
  EXPECT_FALSE(page().revealed);
  EXPECT_EQ(page().variant, Variant::broken);
}

TEST_P(LessonWindow, TheTabOpensALessonAndEscapeLeavesIt) {
  open_scene();
  click({100, 160});
  ASSERT_NE(viewer->classroom(), nullptr);
  press(ImGuiKey_RightArrow);
  press(ImGuiKey_B);
  EXPECT_TRUE(page().revealed);
  viewer->classroom()->wait();
  EXPECT_EQ(page().outcome().rows.at(0).name, "sizeof(Emitter)");
  press(ImGuiKey_Escape);
  EXPECT_EQ(viewer->classroom(), nullptr);
}

TEST_P(LessonWindow, ThePlaygroundFollowsEachEdit) {
  open({"playground"});
  const lessons::Playground& playground = viewer->classroom()->playground()->playground;
  ASSERT_TRUE(playground_comes_to(24, 48));
  click({406, 151});  // moves the float4 to the front
  EXPECT_EQ(playground.members.at(0).type, "float4");
  ASSERT_TRUE(playground_comes_to(24, 32));
  click({70, 230});
  ASSERT_TRUE(playground_comes_to(28, 32));
  click({458, 126});  // the float4
  ASSERT_TRUE(playground_comes_to(12, 12));

  auto& edited = viewer->classroom()->playground()->playground;
  edited.members.at(1) = {'z', "double2", {.device = 4}};
  edited.whole.host = 32;
  EXPECT_TRUE(playground_comes_to(64, 24));
}

}  // namespace
}  // namespace mote::test
