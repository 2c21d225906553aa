// The commands, through the real program.
#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "tests/support/backends.h"
#include "tests/support/pictures.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kThrow =
    "[[emitter]]\nrate = 100\nlifetime = 2\nspeed = 10\n[[force]]\ntype = 'gravity'";

class Commands : public OnBackend {
 protected:
  Outcome mote(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--backend", backend().name()});
    return workspace.mote(arguments);
  }

  Workspace workspace;
};
MOTE_ON_BOTH_BACKENDS(Commands);

TEST_P(Commands, ExportWritesTheLiveParticles) {
  workspace.write("my scène.toml", kThrow);
  ASSERT_EQ(mote({"export", "my scène.toml", "--time", "1.005", "-o", "out/a.ply"}).status, 0);
  const std::string file = read_file(workspace.path("out/a.ply"));
  ASSERT_THAT(file, AllOf(testing::StartsWith("ply\nformat binary_little_endian 1.0\n"),
                          HasSubstr("element vertex 101\nproperty float x\n")));
  constexpr std::size_t kVertexBytes = 52;
  const std::string_view body = std::string_view(file).substr(file.find("end_header\n") + 11);
  ASSERT_EQ(body.size(), 101 * kVertexBytes);
  for (int birth = 0; birth <= 100; ++birth) {
    std::array<float, 7> values{};
    std::memcpy(values.data(), &body[birth * kVertexBytes], sizeof values);
    const float age = 1.005F - static_cast<float>(birth) / 100;
    const std::array<float, 7> exact{0, 10 * age - 9.81F * age * age / 2, 0, 0, 10 - 9.81F * age, 0, age};
    ASSERT_THAT(values, testing::Pointwise(testing::FloatNear(1e-4F), exact));
  }
}

TEST_P(Commands, ExportReplacesAFileOnlyWhenTold) {
  const std::string file = workspace.write("a.ply", "precious");
  EXPECT_EQ(mote({"export", "fountain", "-o", "a.ply"}).status, 2);
  EXPECT_EQ(mote({"export", "fountain", "-o", "a.ply", "--overwrite", "--set", "seed=-1"}).status, 2);
  EXPECT_EQ(read_file(file), "precious");
  EXPECT_EQ(mote({"export", "fountain", "-o", "a.ply", "--overwrite"}).status, 0);
  EXPECT_THAT(read_file(file), testing::StartsWith("ply"));
}

TEST_P(Commands, AFullDiskIsAFailureWithItsCause) {
  std::filesystem::create_symlink("/dev/full", workspace.path("full.ply"));
  const Outcome outcome = mote({"export", "fountain", "-o", "full.ply"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_P(Commands, OffscreenFramesReplayExactlyAndHaveThePanel) {
  for (const char* name : {"a.png", "b.png"}) {
    ASSERT_EQ(mote({"view", "--offscreen", "--frames", "3", "--size", "200x150", "--panel", "none",
                    "--screenshot", name})
                  .status,
              0);
  }
  EXPECT_EQ(read_file(workspace.path("a.png")), read_file(workspace.path("b.png")));
  ASSERT_EQ(mote({"view", "--offscreen", "--frames", "1", "--screenshot", "a.png"}).status, 0);
  const render::Image image = read_png(workspace.path("a.png"));
  EXPECT_EQ(image.size, (render::Size{1280, 720}));
  EXPECT_GT(count_pixels(image, 0, 390, is_bright), 1000);
  EXPECT_GT(count_pixels(image, 390, 1280, is_bright), 5000);
}

TEST_P(Commands, CheckReportsEveryFile) {
  workspace.write("good.toml", kThrow);
  workspace.write("bad.toml", "\nsead = 3");
  const Outcome outcome = mote({"check", "bad.toml", "missing.toml", "good.toml"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("good.toml: ok"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("bad.toml:2: sead: unknown key; did you mean `seed`?"),
                                 HasSubstr("missing.toml: No such file")));
}

TEST_P(Commands, ASceneTooLargeIsRefusedByEachCommand) {
  workspace.write("huge.toml", "[[emitter]]\ncount = 900_000_000_000");
  for (const auto& arguments :
       std::vector<std::vector<std::string>>{{"check", "huge.toml"},
                                             {"huge.toml", "--offscreen"},
                                             {"bench", "huge.toml"},
                                             {"export", "huge.toml", "-o", "a.ply"}}) {
    const Outcome outcome = mote(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("TiB of"), HasSubstr("iB is available")));
  }
}

TEST_P(Commands, DoctorNamesThePathInUse) {
  const Outcome outcome = mote({"doctor"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr(backend().is_cuda() ? "interop    in use" : "interop    not in use"));
}

TEST_P(Commands, LayoutPrintsBothSidesAsJson) {
  const json step = json::parse(mote({"layout", "--json"}).out)["types"][0];
  EXPECT_EQ(step["verdict"], MOTE_HAS_CUDA ? "match" : "unknown");
  EXPECT_EQ(step["host"]["fields"][1]["offset"], sizeof(void*));
  EXPECT_EQ(step["device"].is_null(), !MOTE_HAS_CUDA);
}

TEST_P(Commands, BenchWritesEachFigureBesideItsBaselineAndLimit) {
  const Outcome outcome =
      mote({"bench", "--filter", "step/fountain", "--particles", "20000", "--json", "b.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json document = json::parse(read_file(workspace.path("b.json")));
  EXPECT_EQ(document["format_version"], 1);
  EXPECT_TRUE(document["device"].is_string());
  const json& step = document["cases"][0];
  EXPECT_EQ(step["name"], "step/fountain");
  EXPECT_EQ(step["particles"], 20000);
  for (const char* key : {"ms", "baseline_ms", "limit_ms"}) EXPECT_GT(step[key], 0) << key;
}

TEST(CommandLine, WithNoDisplayABareRunSavesAPictureAndSaysWhy) {
  const Workspace workspace;
  workspace.write("mote.png", "precious");
  const Outcome outcome = workspace.mote({});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(workspace.path("mote-2.png")), HasSubstr("frames a second")));
  EXPECT_THAT(outcome.err, HasSubstr("no window opened, because there is no display"));
  EXPECT_EQ(read_png(workspace.path("mote-2.png")).size.width, 1280);
  EXPECT_EQ(read_file(workspace.path("mote.png")), "precious");
}

TEST(CommandLine, BadArgumentsExitWith2AndNameTheCause) {
  const Workspace workspace;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"fountian"}, "did you mean `fountain`?"},
      {{"--backend", "gpu"}, "cuda"},
      {{"--scale", "nan"}, "--scale"},
      {{"--size", "0x100"}, "--size"},
      {{"--screenshot", "scene.toml"}, "must end in .png"},
      {{"export", "fountain", "-o", "a.ply", "--time", "-1"}, "--time"},
      {{"bench", "--filter", "nothing"}, "step/fountain"},
      {{"check"}, "at least one scene"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = workspace.mote(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace mote::test
