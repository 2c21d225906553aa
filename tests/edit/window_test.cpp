// Editing with the mouse and the keyboard.
#include <gmock/gmock.h>
#include <imgui_internal.h>
#include <implot.h>
#include <implot_internal.h>

#include "tests/support/in_viewer.h"
#include "tests/support/pictures.h"

namespace mote::test {
namespace {

using sim::Vec3;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr app::Area kPicture{{390, 0}, {900, 553}};
constexpr ImVec2 kEmptySpace{450, 60};
constexpr ImVec2 kGallery{80, 142};
constexpr ImVec2 kAddForce{93, 200};
constexpr ImVec2 kNameField{260, 325};
constexpr ImVec2 kPositionKey{157, 379};
constexpr ImVec2 kPositionX{200, 379};
constexpr ImVec2 kAmountField{260, 433};
constexpr ImVec2 kLookPage{142, 292};
constexpr ImVec2 kOpacityCurve{260, 514};

constexpr const char* kScene = R"([[emitter]]
name = "jet" # mine
rate = 20

[[collider]]
type = "sphere"
position = [2, 2, 0]
emitters = ["jet"]
)";

class Editing : public InViewer {
 protected:
  Editing() : InViewer({900, 600}) {}

  void open(const std::string& more = "") {
    open_text(kScene + more, {.gizmos = true});
    viewer->playback().paused = true;
    viewer->playback().seek(0);
  }

  ImVec2 place_of(Vec3 point) {
    return app::Projection(running().camera.at(viewer->playback().seconds()), kPicture).place_of(point);
  }

  // The popup or dialog on top.
  static ImGuiWindow& popup() { return *ImGui::GetCurrentContext()->OpenPopupStack.back().Window; }
  static bool is_asking() { return ImGui::GetTopMostPopupModal() != nullptr; }
  static ImVec2 in_popup(float x, float y) { return {popup().Pos.x + x, popup().Pos.y + y}; }

  void push(const char* button) {
    ImGui::ActivateItemByID(popup().GetID(button));
    frames(4);
  }

  const sim::Emitter& jet() { return running().world.emitters.at(0); }
  const sim::Body& ball() { return sim::body_of(running().world.colliders.at(0)); }
  bool is_edited() { return viewer->document().history().has_unsaved_edits(); }
  std::string text(const char* name = "s.toml") { return read_file(workspace.path(name)); }
};
MOTE_ON_BOTH_BACKENDS(Editing);

TEST_P(Editing, AColliderFollowsTheMouseAndTheWholeDragIsOneUndo) {
  open();
  const app::Scene before = running();
  const ImVec2 centre = place_of({2, 2, 0});
  drag({centre.x + 20, centre.y + 20}, {centre.x - 80, centre.y + 70});
  EXPECT_NEAR(place_of(ball().position.value).x, centre.x - 100, 1.5);
  EXPECT_NEAR(place_of(ball().position.value).y, centre.y + 50, 1.5);
  EXPECT_EQ(running().camera, before.camera);
  const Vec3 moved = ball().position.value;
  press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_EQ(running(), before);
  press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z);
  EXPECT_EQ(ball().position.value, moved);
}

TEST_P(Editing, AnArrowMovesAlongItsAxisAndAnArcTurns) {
  open();
  const ImVec2 centre = place_of({});
  drag({centre.x + 45, centre.y - 45}, {centre.x - 45, centre.y - 45});
  EXPECT_EQ(jet().rotation.value, (Vec3{0, 0, 90}));
  drag({centre.x + 80, centre.y}, {place_of({1, 0, 0}).x + 80, centre.y});
  EXPECT_EQ(jet().position.value, (Vec3{1, 0, 0}));
}

TEST_P(Editing, ASettingIsKeyedInTheFormAndByAGizmo) {
  open();
  click(kPositionKey);
  viewer->playback().seek(2);
  click(kPositionX);
  type("-2");
  EXPECT_THAT(jet().position.times, ElementsAre(0, 2));
  EXPECT_THAT(jet().position.values, ElementsAre(Vec3{}, Vec3{-2, 0, 0}));
  viewer->playback().seek(1);
  drag(place_of({-1, 0, 0}), place_of({-1, 1, 0}));
  EXPECT_THAT(jet().position.times, ElementsAre(0, 1, 2));
  EXPECT_NEAR(jet().position.values[1].y, 1, 0.1);
}

TEST_P(Editing, TheKeysOfACurveAreDraggedAddedAndRemoved) {
  open();
  click(kLookPage);
  click(kOpacityCurve);
  frames(2);
  const ImPlotPlot& plot = *ImPlot::GetCurrentContext()->Plots.GetByIndex(0);
  const auto at = [&plot](double life, double value) {
    return ImVec2{plot.Axes[ImAxis_X1].PlotToPixels(life), plot.Axes[ImAxis_Y1].PlotToPixels(value)};
  };
  drag(at(0.7, 1), at(0.5, 0.5));
  const sim::Curve<float>& curve = jet().opacity_over_life;
  EXPECT_THAT(curve.times, ElementsAre(0.5F, 1));
  EXPECT_NEAR(curve.values[0], 0.5, 0.02);
  for (int clicks = 0; clicks < 2; ++clicks) click(at(0.2, 0.9));
  EXPECT_THAT(curve.times, ElementsAre(0.2F, 0.5F, 1));
  EXPECT_NEAR(curve.values[0], 0.9, 0.02);
  click(at(1, 0), ImGuiMouseButton_Right);
  EXPECT_THAT(curve.times, ElementsAre(0.2F, 0.5F));
  for (int edits = 0; edits < 3; ++edits) press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_FALSE(is_edited());
}

TEST_P(Editing, TheMouseOrbitsAnAnimatedCameraAndThatIsNoEdit) {
  open("[camera]\nyaw = { times = [0, 10], values = [0, 360] }\n");
  viewer->playback().seek(7);
  const float before = running().camera.at(7).yaw;
  drag(kEmptySpace, {kEmptySpace.x + 55, kEmptySpace.y});
  EXPECT_NEAR(running().camera.at(7).yaw, before - 18, 0.2);
  EXPECT_NEAR(running().camera.at(10).yaw - running().camera.at(0).yaw, 360, 0.01);
  viewer->ask_to_close();
  EXPECT_TRUE(viewer->is_closed());
}

TEST_P(Editing, TheMouseOrbitsATurntableFromWhereItStands) {
  open("[camera]\nturntable = 25\n");
  viewer->playback().seek(7);
  drag(kEmptySpace, {kEmptySpace.x + 55, kEmptySpace.y});
  EXPECT_NEAR(running().camera.at(7).yaw, 175 - 18, 0.2);
  EXPECT_EQ(running().camera.turntable, 25);
}

TEST_P(Editing, ThingsAreAddedDuplicatedAndRemoved) {
  open();
  click(kAddForce);
  click(in_popup(30, 20));
  press(ImGuiMod_Ctrl | ImGuiKey_D);
  ASSERT_EQ(running().world.forces.size(), 2);
  EXPECT_STREQ(sim::name_of(running().world.forces[1]), "gravity");
  for (int left = 3; left > 0; --left) press(ImGuiKey_Delete);
  EXPECT_TRUE(running().world.forces.empty());
  EXPECT_TRUE(viewer->scene().draft.world.emitters.empty());
  EXPECT_EQ(viewer->scene().problems().at(0).key, "collider[0].emitters");
}

TEST_P(Editing, AWholeNumberMayBeTypedWithAnExponent) {
  open();
  viewer->scene().draft.world.emitters.at(0).emission = sim::Count{5};
  frames(1);
  click(kAmountField);
  type("2e3");
  EXPECT_EQ(std::get<sim::Count>(jet().emission).amount, 2000);
}

TEST_P(Editing, ALiveWindowEndsItsPreviewWithEveryParticleAndRestsOnlyWhileUnused) {
  open("[[emitter]]\nname = 'many'\ndraw = 'points'\nburst = 200000\nstart = -0.1\n");
  viewer->go_live();
  frames(1);
  EXPECT_NEAR(viewer->stage().count_alive(), 200000, 1);
  viewer->draw(3);
  EXPECT_TRUE(viewer->is_at_rest());
  point_at(kEmptySpace);
  EXPECT_FALSE(viewer->is_at_rest());
}

TEST_P(Editing, ADroppedMeshLandsWhereAnAnimatedCameraLooksNow) {
  open("[camera]\ntarget = { times = [0, 4], values = [[0, 1, 0], [4, 1, 0]] }\n");
  viewer->playback().seek(3);
  click(place_of({2, 2, 0}));
  viewer->drop(workspace.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
  frames(1);
  EXPECT_EQ(running().world.emitters.at(1).position.value, (Vec3{3, 1, 0}));
}

TEST_P(Editing, SavingTakesWhatIsStillBeingTyped) {
  open();
  click(kNameField);
  press(ImGuiMod_Ctrl | ImGuiKey_A);
  type("spray", ImGuiMod_Ctrl | ImGuiKey_S);
  EXPECT_THAT(text(), HasSubstr(R"(name = "spray" # mine)"));
  EXPECT_THAT(text(), HasSubstr(R"(emitters = ["spray"])"));
  EXPECT_FALSE(is_edited());
}

TEST_P(Editing, ClosingWithUnsavedEditsAsksFirst) {
  open();
  press(ImGuiMod_Ctrl | ImGuiKey_D);
  viewer->ask_to_close();
  frames(2);
  ASSERT_TRUE(is_asking());
  press(ImGuiKey_Escape);
  press(ImGuiMod_Ctrl | ImGuiKey_S);
  EXPECT_FALSE(viewer->is_closed());
  press(ImGuiKey_Delete);
  viewer->ask_to_close();
  frames(2);
  push("Discard");
  EXPECT_TRUE(viewer->is_closed());
  EXPECT_THAT(text(), HasSubstr("jet-2"));
}

TEST_P(Editing, SavingOverAnotherProgramsChangesAsksFirst) {
  open();
  press(ImGuiMod_Ctrl | ImGuiKey_D);
  workspace.write("s.toml", "# theirs");
  press(ImGuiMod_Ctrl | ImGuiKey_S);
  press(ImGuiKey_Enter);
  EXPECT_EQ(text(), "# theirs");
  ASSERT_TRUE(is_asking());
  push("Overwrite");
  EXPECT_THAT(text(), HasSubstr("jet-2"));
}

TEST_P(Editing, ASceneFromTheGalleryIsSavedUnderANewNameAndOpenedAgain) {
  open();
  viewer->document().live() = app::LiveScene(running(), 1e-4);
  click(kGallery);
  click(in_popup(30, 20));
  EXPECT_EQ(viewer->document().title(), app::built_in_scenes().front());
  press(ImGuiMod_Ctrl | ImGuiKey_S);
  frames(2);
  type(workspace.path("new").c_str());
  EXPECT_EQ(text("new.toml"), app::built_in_text(app::built_in_scenes().front()));
  press(ImGuiMod_Ctrl | ImGuiKey_O);
  frames(2);
  type("s.toml");
  EXPECT_EQ(jet().name, "jet");
}

TEST_P(Editing, ADroppedMeshBecomesAShapeAndADroppedSceneAsksFirst) {
  open();
  viewer->drop(workspace.write("broken.obj", "v 0 0"));
  frames(2);
  EXPECT_FALSE(is_edited());
  EXPECT_GT(count_pixels(picture(), 390, 900, is_red), 20);
  const std::string mesh = workspace.write("my logo.OBJ", "v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3\n");
  viewer->drop(mesh);
  frames(1);
  EXPECT_EQ(std::get<sim::MeshShape>(jet().shape).file.path, "my logo.OBJ");
  EXPECT_NEAR(std::get<sim::MeshShape>(jet().shape).fit, 3.6, 0.01);
  click(place_of({2, 2, 0}));
  viewer->drop(mesh);
  viewer->drop(workspace.write("other.toml", "seed = 9"));
  frames(2);
  EXPECT_EQ(running().world.emitters.at(1).name, "my logo");
  press(ImGuiKey_Enter);
  frames(2);
  EXPECT_THAT(text(), HasSubstr("my logo.OBJ"));
  EXPECT_EQ(running().world.seed, 9);
}

TEST_P(Editing, AScreenshotHasGizmosOnlyIfAsked) {
  const auto screenshot = [&](const char* option) {
    const Outcome outcome =
        workspace.mote({"view", workspace.write("s.toml", kScene), "--offscreen", "--size", "600x200",
                        "--backend", backend().name(), "--frames", "1", "--screenshot", "a.png", option});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return count_pixels(read_png(workspace.path("a.png")), 390, 600,
                        [](int red, int green, int /*blue*/) { return green > red + 60; });
  };
  EXPECT_EQ(screenshot("--paused"), 0);
  EXPECT_GT(screenshot("--gizmos"), 50);
}

}  // namespace
}  // namespace mote::test
