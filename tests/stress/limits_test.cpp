// Input past a stated limit is refused before it costs memory or time. Each case runs under a cap on both.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>

#include <filesystem>

#include "app/assets/readers.h"
#include "app/scene/scene_source.h"
#include "tests/assets/reading.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t done = 0; done < count; ++done) all += text;
  return all;
}

// As much as fits in a scene file.
std::string endless(std::string_view text) {
  return repeated(text, (app::kMaxSceneBytes - 100) / text.size());
}

class PastALimit : public testing::Test {
 protected:
  void expect_refused(std::vector<std::string> arguments, const std::string& cause) {
    arguments.insert(arguments.end(), {"--backend", "cpu"});
    const Outcome outcome = folder.mote(arguments, {"prlimit", "--data=400000000", "--cpu=20"});
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err.substr(0, 2000), testing::HasSubstr(cause));
  }

  void expect_scene_refused(const std::string& text, const std::string& cause) {
    expect_refused({"check", folder.write("s.toml", text)}, cause);
  }

  void expect_mesh_refused(const std::string& name, const std::string& cause) {
    expect_scene_refused(fmt::format("[[collider]]\ntype = 'mesh'\nfile = '{}'", name), cause);
  }

  Workspace folder;
};

TEST_F(PastALimit, SizesOfFiles) {
  expect_refused({"check", "/dev/zero"}, "larger than 4 MiB");
  expect_scene_refused(std::string(app::kMaxSceneBytes + 1, '#'), "larger than 4 MiB");
  expect_mesh_refused("/dev/zero", "not a plain file");
  std::filesystem::resize_file(folder.write("huge.obj", ""), app::kMaxAssetBytes + 1);
  expect_mesh_refused("huge.obj", "larger than 1024 MiB");
}

TEST_F(PastALimit, Nesting) {
  expect_scene_refused(endless("a.") + "a = 1",
                       "s.toml:1:1: not TOML in UTF-8: a key may have at most 32 parts");
  expect_scene_refused("# '\n[" + endless("'#'.") + "a]", "s.toml:2:1");
  expect_scene_refused("a = " + endless("["), "nested value depth of 256");
  expect_scene_refused("a = " + endless("{a="), "nested value depth of 256");
  expect_refused({"check", "fountain", "--set", "seed={" + repeated("a.", 60000) + "a=1}"}, "a.a.a");
}

TEST_F(PastALimit, LengthsOfLists) {
  expect_scene_refused(repeated("[[emitter]]\n", 1025), "there are 1025, and a scene may have at most 1024");
  expect_scene_refused(endless("[[emitter]]\n"), "at most 65536 tables");
  expect_scene_refused("emitter = [" + endless("{},") + "]", "at most 1024");
  expect_scene_refused("force = [" + repeated("{},", 65) + "]", "at most 64");
  expect_scene_refused("collider = [" + repeated("{},", 65) + "]", "at most 64");
  expect_scene_refused("[[emitter]]\npalette = [" + repeated("1,", 100'000) + "]", "at most 1024");
  expect_scene_refused("[[emitter]]\nsize_over_life = [" + repeated("1,", 100'000) + "]", "at most 64");
  expect_scene_refused("camera.yaw = { values = [0], times = [" + repeated("1,", 100'000) + "] }",
                       "at most 64");
  expect_scene_refused("[[emitter]]\nname = '" + endless("a") + "'", "from 1 to 200 bytes");
  expect_scene_refused("[[emitter]]\n" + endless("a") + " = 1", "unknown key");
}

TEST_F(PastALimit, Particles) {
  expect_scene_refused("[[emitter]]\ncount = 1e12", "particles need");
  expect_scene_refused("[[emitter]]\ncount = 2e7", "610 MiB of memory, and 362 MiB is available");
  expect_scene_refused("[[emitter]]\ncount = 6e8\ncontacts = true", "particles need");
  expect_scene_refused("[[emitter]]\ncount = 4e7\nblend = 'alpha'", "may have 3e+07 sprites");
  expect_scene_refused("[[emitter]]\ncount = 4e6\ntrail = 1", "may pass through 3e+07 places");
  expect_refused({"export", "fountain", "--scale", "1e6", "-o", "a.ply"}, "particles need");
}

TEST_F(PastALimit, TrianglesCellsAndPixels) {
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty int x\nproperty int y\n"
      "property int z\nelement face {}\nend_header\n";
  expect_mesh_refused(folder.write("a.ply", fmt::format(fmt::runtime(ply), 30'000'001, 1)),
                      "30000000 vertices");
  expect_mesh_refused(folder.write("a.ply", fmt::format(fmt::runtime(ply), 3, 10'000'001)),
                      "10000000 triangles");
  expect_mesh_refused(folder.write("a.stl", std::string(80, ' ') + bytes_of({10'000'001})),
                      "10000000 triangles");
  expect_mesh_refused(folder.write("a.obj", "v 0 0 0\nf" + repeated(" 1", 10'000'003)), "10000000 triangles");
  expect_scene_refused("[[collider]]\ntype = 'mesh'\nresolution = 513", "from 8 to 512");
  folder.write("a.fga", "256,256,257,0,0,0,1,1,1,");
  expect_scene_refused("[[force]]\ntype = 'vector_field'\nfile = 'a.fga'", "more than 16777216 vectors");

  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = app::kMaxTextureSide + 1;
  png.height = 1;
  const std::vector<char> black(png.width);
  ASSERT_TRUE(png_image_write_to_file(&png, folder.path("a.png").c_str(), 0, black.data(), 0, nullptr));
  expect_scene_refused("[[emitter]]\ntexture = 'a.png'", "more than 8192 columns");
  expect_refused({"render", "fountain", "--size", "16385x16384", "-o", "a.png"}, "from 1 to 16384");
}

TEST_F(PastALimit, ADistanceFieldThatDoesNotFitSaysWhatItNeeds) {
  folder.write("a.obj", "v 0 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\n");
  folder.write("s.toml", "[[emitter]]\n[[collider]]\ntype = 'mesh'\nfile = 'a.obj'\nresolution = 512");
  const Outcome outcome =
      folder.mote({"export", "s.toml", "--backend", "cpu", "--frames", "0-0", "-o", "a.ply"},
                  {"prlimit", "--data=1000000000"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("`resolution` 512 needs 1.43 GiB"));
}

}  // namespace
}  // namespace mote::test
