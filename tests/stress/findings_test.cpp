// Inputs that once failed under tests/fuzz/run or among the random scenes, made small.
#include "app/scene/patch.h"
#include "app/scene/scene_source.h"
#include "tests/assets/reading.h"

namespace mote::test {
namespace {

using testing::HasSubstr;

app::Scene scene_in(const std::string& text) { return app::SceneSource({}, text).load(); }

TEST(Findings, TextThatTheParserTookForImpossibleIsRefused) {
  for (const char* text : {"[.a]", "[[=]]", "größe = 1", "a = Ж"})
    EXPECT_THAT(refusal_of([&] { scene_in(text); }), HasSubstr("fountain:1:")) << text;
}

TEST(Findings, WhatAPlyFileHasBesideItsMeshDoesNotReachAssimp) {
  const std::string vertices = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
  const auto read = [](const std::string& elements, const std::string& data) {
    app::Asset asset{"a.ply", "ply\nformat ascii 1.0\n" + elements + "end_header\n" + data};
    return app::read_mesh(asset);
  };
  const std::string corners = "0 0 0\n1 0 0\n0 2 0\n";
  const std::string texture = "property list uchar float texcoord\n";
  EXPECT_EQ(read(vertices + faces + texture, corners + "3 0 1 2 10 0 0 0 0 0 0 0 0 0 0\n").high.y, 2);
  EXPECT_EQ(read(faces + vertices, "3 0 1 2\n" + corners).triangles.size(), 1);
  EXPECT_THAT(refusal_of([&] { read(vertices + vertices, corners + corners); }), HasSubstr("more than one"));
}

TEST(Findings, ABadNumberInAnStlFileIsRefusedBeforeAssimpCanLeak) {
  app::Asset asset{"a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 #0\nendloop\nendsolid\n"};
  EXPECT_THAT(refusal_of([&] { app::read_mesh(asset); }), HasSubstr(R"(line 4: "#0" is not a number)"));
}

TEST(Findings, MinusZeroCanBeSaved) {
  app::Scene scene;
  scene.camera.pitch = scene.camera.target.x = -0.0F;
  EXPECT_TRUE(scene_in(app::patch_scene("", scene)) == scene);
}

}  // namespace
}  // namespace mote::test
