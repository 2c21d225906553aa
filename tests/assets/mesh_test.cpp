// Mesh files as other programs save them, and as they go wrong.
#include <fmt/format.h>

#include <filesystem>

#include "app/assets/load_files.h"
#include "app/edit/document.h"
#include "tests/assets/reading.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using sim::Vec3;
using testing::HasSubstr;

sim::Mesh mesh_in(const std::string& name, const std::string& bytes) {
  app::Asset asset{name, bytes};
  return app::read_mesh(asset);
}

std::string refusal(const std::string& name, const std::string& bytes) {
  return refusal_of([&] { mesh_in(name, bytes); });
}

double area(const sim::Mesh& mesh) {
  double sum = 0;
  for (const sim::MeshTriangle& triangle : mesh.triangles) sum += sim::area_of(mesh.vertices, triangle);
  return sum;
}

// Each of these is a rectangle from (0, 0, 0) to (2, 3, 0), facing +z.
const std::string rectangle_obj = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n";

std::string ply_header(std::string_view format, std::string_view type) {
  return fmt::format(
      "ply\nformat {0} 1.0\nelement vertex 4\nproperty {1} x\nproperty {1} y\nproperty {1} z\n"
      "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
      format, type);
}
const std::string rectangle_ply = ply_header("ascii", "float") + "0 0 0\n2 0 0\n2 3 0\n0 3 0\n4 0 1 2 3\n";
const std::string big_endian_ply = ply_header("binary_big_endian", "double") +
                                   bytes_of<double>({0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0}, true) + '\4' +
                                   bytes_of<int>({0, 1, 2, 3}, true);

const std::string rectangle_stl =
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 3 0\nendloop\nendfacet\n"
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 3 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid\n";
const std::string binary_stl = fmt::format("{:80}", "solid, as many binary files begin") +
                               bytes_of<int>({2}) + bytes_of<float>({0, 0, 1, 0, 0, 0, 2, 0, 0, 2, 3, 0}) +
                               bytes_of<short>({0}) + bytes_of<float>({0, 0, 1, 0, 0, 0, 2, 3, 0, 0, 3, 0}) +
                               bytes_of<short>({0});

// Positions, linear colours and indices.
const std::string gltf_buffer = bytes_of<float>({0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0}) +
                                bytes_of<float>({1, 0.2159F, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1}) +
                                bytes_of<short>({0, 1, 2, 0, 2, 3});

std::string gltf(const std::string& uri, const std::string& nodes = R"({"mesh":0})") {
  return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[)" + nodes +
         R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":1},"indices":2}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
                 {"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC3"},
                 {"bufferView":0,"byteOffset":96,"componentType":5123,"count":6,"type":"SCALAR"}],
    "bufferViews":[{"buffer":0,"byteLength":108}],"buffers":[{)" +
         (uri.empty() ? "" : R"("uri":")" + uri + R"(",)") + R"("byteLength":108}]})";
}

std::string glb(std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return "glTF" +
         bytes_of<int>({2, static_cast<int>(28 + json.size() + 108), static_cast<int>(json.size())}) +
         "JSON" + json + bytes_of<int>({108, 0x004e4942}) + gltf_buffer;
}

void expect_rectangle(const sim::Mesh& mesh) {
  EXPECT_EQ(mesh.triangles.size(), 2);
  EXPECT_DOUBLE_EQ(area(mesh), 6);
  EXPECT_EQ(mesh.low, Vec3{});
  EXPECT_EQ(mesh.high, (Vec3{2, 3, 0}));
  for (const sim::MeshVertex& vertex : mesh.vertices) EXPECT_EQ(vertex.normal, (Vec3{0, 0, 1}));
}

TEST(MeshFiles, EveryFormatGivesTheSameSurfaceHoweverItWasSaved) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.obj", rectangle_obj},
      {"A.OBJ", as_on_windows(rectangle_obj)},
      {"a.obj", replace_all(rectangle_obj, "\n", "\r")},
      {"a.obj", rectangle_obj.substr(0, rectangle_obj.size() - 1)},
      {"a.obj",
       "mtllib gone.mtl\nv 9 9 9\n  v 0 0 0 # note\n\tv +2 0 0 1\nv 2 \\\n 3 0\nv 0 3e0 .0\nvt 0 0\n"
       "vn 0 0 5\nusemtl gone\nl 1 2\nf -4/1/1 -3//-1 -2/1 -1\n"},
      {"a.ply", rectangle_ply},
      {"a.Ply", as_on_windows(rectangle_ply)},
      {"a.ply",
       replace_all(replace_all(rectangle_ply, "element face", "element odd 1\nproperty int a\nelement face"),
                   "\n4 0 1 2 3\n", "\n\n7\n4 0 1\n2 3")},
      {"a.ply", big_endian_ply},
      {"a.ply", replace_all(big_endian_ply, "\n", "\r\n")},
      {"a.stl", rectangle_stl},
      {"a.STL", as_on_windows(replace_all(rectangle_stl, "vertex", "  VERTEX")) + "\r\n"},
      {"a.stl", replace_all(rectangle_stl, "vertex 2 3", "vertex 2,0 0,3e1")},
      {"a.stl", binary_stl},
      {"a.stl", binary_stl + "\n"},
      {"a.GLB", glb(gltf(""))}};
  for (const auto& [name, bytes] : files) {
    SCOPED_TRACE(fmt::format("{}: {:?}", name, bytes));
    ASSERT_EQ(refusal(name, bytes), "");
    expect_rectangle(mesh_in(name, bytes));
  }
}

TEST(MeshFiles, BinaryPlyMayStartWithALineFeed) {
  const std::string bytes = ply_header("binary_little_endian", "uchar") +
                            bytes_of<char>({'\n', 0, 0, 12, 0, 0, 12, 3, 0, 10, 3, 0, 4}) +
                            bytes_of<int>({0, 1, 2, 3});
  EXPECT_EQ(mesh_in("a.ply", bytes).low, (Vec3{10, 0, 0}));
  EXPECT_DOUBLE_EQ(area(mesh_in("a.ply", bytes)), 6);
}

TEST(MeshFiles, AConcaveFaceKeepsItsAreaAndItsSide) {
  const sim::Mesh mesh = mesh_in(
      "u.obj",
      "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n"
      "v 0 0 1\nv 3 0 1\nv 3 3 1\nv 2 3 1\nv 2 1 1\nv 1 1 1\nv 1 3 1\nv 0 3 1\nf -1 -2 -3 -4 -5 -6 -7 -8\n");
  EXPECT_DOUBLE_EQ(area(mesh), 14);
  for (const sim::MeshVertex& vertex : mesh.vertices) EXPECT_EQ(vertex.normal.z, 1 - 2 * vertex.position.z);
}

TEST(MeshFiles, ColoursAreSrgbAndNormalsAreTheFilesOwn) {
  EXPECT_FALSE(mesh_in("a.obj", rectangle_obj).has_colors);
  for (const char* color : {"1 0.502 0", "255 128 0", "1 0.502 0 0.3"}) {
    const sim::Mesh mesh =
        mesh_in("a.obj", fmt::format("v 0 0 0 {}\nv 1 0 0\nv 0 1 0\nvn 0 -2 0\nf 1//1 2//1 3//1\n", color));
    EXPECT_TRUE(mesh.has_colors);
    EXPECT_EQ(mesh.vertices[0].tint, 0xff0080ff) << color;
    EXPECT_EQ(mesh.vertices[1].tint, sim::kWhite);
    EXPECT_EQ(mesh.vertices[0].normal, (Vec3{0, -1, 0}));
  }
  EXPECT_EQ(mesh_in("a.glb", glb(gltf(""))).vertices[0].tint, 0xff0080ff);
}

TEST(MeshFiles, PointsWithNoFacesAreACloud) {
  const sim::Mesh cloud = mesh_in(
      "a.ply",
      "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 0\n"
      "property list uchar int vertex_indices\nend_header\n0 0 0 1 2 3\n4 5 6 0 0 0\n");
  ASSERT_EQ(cloud.vertices.size(), 2);
  EXPECT_TRUE(cloud.triangles.empty());
  EXPECT_EQ(cloud.vertices[0].tint, 0xff030201);
  EXPECT_EQ(cloud.vertices[0].normal, Vec3{});
  EXPECT_EQ(cloud.high, (Vec3{4, 5, 6}));
  EXPECT_EQ(mesh_in("a.obj", "v 1 2 3\n").low, (Vec3{1, 2, 3}));
  EXPECT_EQ(mesh_in("a.glb", glb(replace_all(gltf(""), R"("indices":2)", R"("mode":0)"))).vertices.size(), 4);
}

TEST(MeshFiles, NodesPlaceRepeatAndMirrorAMesh) {
  const sim::Mesh mesh = mesh_in(
      "a.glb",
      glb(gltf("", R"({"translation":[0,0,5],"children":[1,2]},{"mesh":0},{"mesh":0,"scale":[-2,1,1]})")));
  EXPECT_DOUBLE_EQ(area(mesh), 18);
  EXPECT_EQ(mesh.low, (Vec3{-4, 0, 5}));
  EXPECT_EQ(mesh.high, (Vec3{2, 3, 5}));
  for (const sim::MeshVertex& vertex : mesh.vertices) EXPECT_EQ(vertex.normal.z, 1);
}

TEST(MeshFiles, GltfFindsItsBufferBesideIt) {
  const Workspace folder;
  std::filesystem::create_directory(folder.path("模型"));
  const std::string path = folder.write("模型/форма.gltf", as_on_windows(gltf("my%20data.bin")));
  const auto fingerprint = [&] {
    app::Asset asset = app::read_asset(path);
    expect_rectangle(app::read_mesh(asset));
    return asset.fingerprint;
  };
  EXPECT_THAT(refusal_of(fingerprint), HasSubstr("my data.bin: No such file"));
  folder.write("模型/my data.bin", gltf_buffer.substr(0, 50));
  EXPECT_THAT(refusal_of(fingerprint), HasSubstr("cut off"));
  folder.write("模型/my data.bin", gltf_buffer);
  const std::uint64_t before = fingerprint();
  folder.write("模型/my data.bin", replace_all(gltf_buffer, bytes_of({0.2159F}), bytes_of({0.5F})));
  EXPECT_NE(fingerprint(), before);
}

TEST(MeshFiles, AGltfBufferIsWatchedLikeTheMesh) {
  const Workspace folder;
  folder.write("a.gltf", gltf("a.bin"));
  folder.write("a.bin", gltf_buffer);
  const std::string scene = folder.write("s.toml", "[[emitter]]\nshape = { type = 'mesh', file = 'a.gltf' }");
  app::Document document(app::SceneSource({.name = scene, .settings = {}}), {});
  const auto file_after_a_while = [&] {
    for (int look = 0; look < 3; ++look) document.watch_files(1);
    app::load_files(document.draft(), document.folder());
    return std::get<sim::MeshShape>(document.draft().world.emitters[0].shape).file;
  };
  std::filesystem::remove(folder.path("a.bin"));
  EXPECT_THAT(file_after_a_while().problem, HasSubstr("a.bin: No such file"));
  folder.write("a.bin", replace_all(gltf_buffer, bytes_of({3.0F}), bytes_of({5.0F})));
  const auto mesh = file_after_a_while().content;
  ASSERT_TRUE(mesh);
  EXPECT_EQ(mesh->high.y, 5);
}

TEST(MeshFiles, ACutAnywhereIsRefused) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"a.ply", rectangle_ply}, {"a.ply", big_endian_ply}, {"a.stl", rectangle_stl},
      {"a.stl", binary_stl},    {"a.glb", glb(gltf(""))},  {"a.gltf", gltf("")}};
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 5; size + 1 < bytes.size(); ++size) {
      ASSERT_THAT(refusal(name, bytes.substr(0, size)), HasSubstr("cut off")) << name << " at " << size;
    }
  }
  // Between lines, what is left of an OBJ file is a whole one.
  for (std::size_t size = 1; size + 1 < rectangle_obj.size(); ++size) {
    if (rectangle_obj[size - 1] == '\n') continue;
    ASSERT_THAT(refusal("a.obj", rectangle_obj.substr(0, size)), HasSubstr("cut off")) << size;
  }
}

TEST(MeshFiles, ARefusalNamesItsCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"a.fbx", rectangle_obj, "must end in .obj"},
      {"a.obj", " \n", "empty"},
      {"a.obj", "<html>Not found</html>\n", "no vertices"},
      {"a.obj", "\xff\xfe v", "UTF-16"},
      {"a.obj", binary_stl, "not text"},
      {"a.obj", "v 0 0 0\nv 0,5 0 0\n", R"(line 2: "0,5" is not a number)"},
      {"a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no faces"},
      {"a.obj", "v .1 .2 .3\nv .2 .4 .6\nv .3 .6 .9\nf 1 2 3\n", "no area"},
      {"a.obj", replace_all(rectangle_obj, "3 4", "3 5"), "does not have"},
      {"a.obj", replace_all(rectangle_obj, "f 1", "f 0"), R"("0" is not the number of a vertex)"},
      {"a.obj", replace_all(rectangle_obj, "2 3 0", "nan 3 0"), "not a finite number"},
      {"a.obj", replace_all(rectangle_obj, "2 3 0", "2e9 3 0"), "limit is ±1e+09"},
      {"a.ply", rectangle_obj, "does not start with `ply`"},
      {"a.ply", replace_all(rectangle_ply, "2 3 0", "2 -inf 0"), "not a finite number"},
      {"a.ply", replace_all(rectangle_ply, "1 2 3", "1 2 99"), "does not have"},
      {"a.ply", replace_all(rectangle_ply, "float z", "float w"), "lack x, y or z"},
      {"a.ply", replace_all(rectangle_ply, "vertex 4", "vertex 30000001"), "more than 30000000 vertices"},
      {"a.stl", binary_stl.substr(0, 80) + bytes_of({10'000'001}), "more than 10000000 triangles"},
      {"a.stl", "solid\nendsolid\n", "no triangles"},
      {"a.glb", glb(gltf("", R"({"mesh":0,"scale":[1e9,1,1]})")), "limit"},
      {"a.glb", glb(gltf("", "{}")), "no faces and no points"}};
  for (const auto& [name, bytes, cause] : cases) EXPECT_THAT(refusal(name, bytes), HasSubstr(cause)) << bytes;
}

TEST(MeshFiles, OnlyAFileWithinTheLimitIsRead) {
  const Workspace folder;
  const auto refusal_to_read = [](const std::string& path) {
    return refusal_of([&] { app::read_asset(path); });
  };
  EXPECT_THAT(refusal_to_read(folder.path("gone.obj")), HasSubstr("No such file"));
  EXPECT_THAT(refusal_to_read(folder.path("")), HasSubstr("folder"));
  const std::string path = folder.write("a.obj", "");
  EXPECT_THAT(refusal_to_read(path), HasSubstr("empty"));
  std::filesystem::resize_file(path, app::kMaxAssetBytes + 1);
  EXPECT_THAT(refusal_to_read(path), HasSubstr("larger than 1024 MiB"));
  EXPECT_THAT(refusal_of([] { app::built_in_asset("logo.ob"); }), HasSubstr("did you mean `logo.obj`"));
}

}  // namespace
}  // namespace mote::test
