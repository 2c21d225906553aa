// mote render, through the real program. libpng, OpenEXR and ffmpeg read its files back.
#include <ImfRgbaFile.h>
#include <png.h>

#include <numeric>

#include "tests/output/outputs.h"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr int kWidth = 97;
constexpr int kHeight = 65;
constexpr std::size_t kPixels = std::size_t{kWidth} * kHeight;

class Render : public Outputs {
 protected:
  Render() : Outputs({"render", "--size", "97x65"}) {}

  [[nodiscard]] std::vector<std::uint8_t> rgb(const std::string& name) const {
    return read_png(workspace.path(name)).rgb;
  }

  [[nodiscard]] std::vector<std::array<std::uint8_t, 4>> rgba(const std::string& name) const {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    std::vector<std::array<std::uint8_t, 4>> pixels(kPixels);
    EXPECT_NE(png_image_begin_read_from_file(&png, workspace.path(name).c_str()), 0);
    png.format = PNG_FORMAT_RGBA;
    EXPECT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
    return pixels;
  }

  [[nodiscard]] std::vector<Imf::Rgba> exr(const std::string& name) const {
    Imf::RgbaInputFile file(workspace.path(name).c_str());
    std::vector<Imf::Rgba> pixels(kPixels);
    file.setFrameBuffer(pixels.data(), 1, kWidth);
    file.readPixels(0, kHeight - 1);
    return pixels;
  }
};
MOTE_ON_BOTH_BACKENDS(Render);

TEST_P(Render, ThePictureIsTheWindows) {
  run({"-o", "-it's \"火\" 100%.png", "--time", "1.5"});
  ASSERT_EQ(workspace
                .mote({"view", "scene.toml", "--backend", backend().name(), "--offscreen", "--panel", "none",
                       "--frames", "1", "--time", "1.5", "--size", "97x65", "--screenshot", "window.png"})
                .status,
            0);
  EXPECT_EQ(rgb("-it's \"火\" 100%.png"), rgb("window.png"));
  EXPECT_GT(std::ranges::max(rgb("window.png")), 150);
}

TEST_P(Render, AFrameBetweenStepsIsOfItsOwnMoment) {
  run({"-o", "%d.png", "--fps", "25", "--frames", "0-3"});
  run({"-o", "exact.png", "--time", "0.12"});
  run({"-o", "step.png", "--time", "0.11666666666666667"});
  EXPECT_EQ(rgb("3.png"), rgb("exact.png"));
  EXPECT_NE(rgb("3.png"), rgb("step.png"));
}

TEST_P(Render, SeveralProcessesGiveTheFilesOfOne) { expect_split_gives_same_files("%04d.png"); }

TEST_P(Render, ATransparentPngMatchesOverBlackAndNeverGreysWhite) {
  run({"-o", "black.png"});
  run({"-o", "clear.png", "--transparent", "--set", "film.background='#204080'"});
  const std::vector<std::uint8_t> black = rgb("black.png");
  std::set<int> alphas;
  for (std::size_t index = 0; const auto& pixel : rgba("clear.png")) {
    alphas.insert(pixel[3]);
    for (int channel = 0; channel < 3; ++channel)
      ASSERT_NEAR(pixel[channel] * pixel[3] / 255.0, black[index++], 1.5);
    if (pixel[3] > 0) {
      ASSERT_EQ(std::max({pixel[0], pixel[1], pixel[2]}), 255);
    }
  }
  EXPECT_LT(*alphas.begin(), 20);
  EXPECT_GT(*alphas.rbegin(), 150);
}

TEST_P(Render, WhatHidesTheBackgroundIsOpaqueHoweverDark) {
  for (const std::string look : {"draw = 'spheres'", "blend = 'alpha'"}) {
    workspace.write("scene.toml",
                    "[[emitter]]\nburst = 8\nposition = [0, 1, 0]\nsize = 2\ncolor = '#202020'\n" + look);
    run({"-o", "a.png", "--transparent", "--overwrite"});
    const auto pixels = rgba("a.png");
    EXPECT_GT(pixels[kPixels / 2][3], 250) << look;
    EXPECT_LT(pixels[kPixels / 2][0], 128) << look;
    EXPECT_EQ(pixels[0][3], 0) << look;
  }
}

TEST_P(Render, AnExrIsLinearPremultipliedAndUpright) {
  run({"-o", "once.exr", "--set", "film.background='#000080'"});
  run({"-o", "often.exr", "--transparent", "--set", "film.exposure=64"});
  run({"-o", "shown.png"});
  const std::vector<Imf::Rgba> once = exr("once.exr");
  const std::vector<Imf::Rgba> often = exr("often.exr");
  for (std::size_t index = 0; index < kPixels; ++index) {
    const Imf::Rgba& pixel = often[index];
    ASSERT_NEAR(pixel.r / 64, once[index].r, 0.002 * once[index].r + 1e-6);
    ASSERT_NEAR(pixel.b / 64 + 0.2159, once[index].b, 0.002 * once[index].b);
    ASSERT_EQ(once[index].a, 1);
    ASSERT_EQ(pixel.a, std::min(std::max<float>({pixel.r, pixel.g, pixel.b}), 1.0F));
  }
  const auto reddest =
      std::ranges::max_element(often, {}, [](const Imf::Rgba& pixel) { return float{pixel.r}; });
  EXPECT_GT(reddest->r, 10);
  EXPECT_EQ(rgb("shown.png")[3 * (reddest - often.begin())], std::ranges::max(rgb("shown.png")));
}

TEST_P(Render, FilesAreReplacedOnlyWhenToldAndResumeFillsTheGaps) {
  const Words sequence{"-o", "%d.png", "--frames", "0-3"};
  workspace.write("1.png", "precious");
  workspace.write("2.png", "");
  const Outcome refused = attempt(sequence);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("1.png exists"));
  EXPECT_FALSE(files_in("").contains("0.png"));

  EXPECT_THAT(attempt(sequence + Words{"--resume"}).out,
              HasSubstr("3 frames of 97x65, beside 1 from before"));
  EXPECT_EQ(bytes("1.png"), "precious");
  const std::vector<std::uint8_t> resumed = rgb("2.png");
  run(sequence + Words{"--overwrite"});
  EXPECT_EQ(rgb("2.png"), resumed);
  EXPECT_EQ(rgb("1.png").size(), 3 * kPixels);
}

TEST_P(Render, CtrlCLeavesOnlyWholeFrames) {
  const std::size_t frames = interrupt({"-o", "out/%04d.png"});
  EXPECT_EQ(files_in("out").size(), frames);
  EXPECT_EQ(rgb("out/" + *files_in("out").rbegin()).size(), 3 * kPixels);
}

TEST_P(Render, AFullDiskLeavesNoPartOfAFile) {
  expect_failure_with_small_files({"-o", "out/%d.png"});
  EXPECT_THAT(files_in("out"), testing::IsEmpty());
}

TEST_P(Render, AFailingFfmpegIsQuotedAndTheOldClipStays) {
  workspace.write("a.mp4", "precious");
  std::filesystem::permissions(workspace.write("broken", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 8\n"),
                               std::filesystem::perms::owner_all);
  for (const auto& [program, cause] :
       {std::pair{"./broken", "status 8:\nUnknown encoder"}, {"./missing", "cannot start ./missing"}}) {
    const auto job = start({"-o", "a.mp4", "--overwrite"}, {std::string("MOTE_FFMPEG=") + program});
    EXPECT_EQ(job->wait(), 1);
    EXPECT_THAT(job->messages(), HasSubstr(cause));
  }
  EXPECT_THAT(files_in(""), testing::ElementsAre("a.mp4", "broken", "scene.toml"));
  EXPECT_EQ(bytes("a.mp4"), "precious");
}

class Video : public Render {
 protected:
  void SetUp() override {
    Render::SetUp();
    if (!std::filesystem::exists(MOTE_FFMPEG)) GTEST_SKIP() << "needs ffmpeg";
  }

  static std::string output_of(const Words& command) {
    app::Process process(command);
    EXPECT_EQ(process.wait(), 0) << process.messages();
    return process.messages();
  }

  [[nodiscard]] std::string probe(const std::string& name) const {
    return output_of({std::filesystem::path(MOTE_FFMPEG).replace_filename("ffprobe"), "-v", "error",
                      "-count_frames", "-show_streams", workspace.path(name)});
  }

  // Decodes the last frame to last.png, as a player would.
  void decode(const std::string& name, const Words& decoder = {}) const {
    output_of(Words{MOTE_FFMPEG, "-y"} + decoder +
              Words{"-i", workspace.path(name), "-vf", "format=rgba,crop=97:65:0:0", "-update", "1",
                    workspace.path("last.png")});
  }
};
MOTE_ON_BOTH_BACKENDS(Video);

TEST_P(Video, TenSecondsAreThreeHundredTaggedFrames) {
  run({"-o", "-a b:'c'.mp4"});
  EXPECT_THAT(
      probe("-a b:'c'.mp4"),
      AllOf(HasSubstr("nb_read_frames=300\n"), HasSubstr("duration=10.000"), HasSubstr("\nwidth=98\n"),
            HasSubstr("pix_fmt=yuv420p\n"), HasSubstr("color_space=bt709"), HasSubstr("color_range=tv"),
            HasSubstr("color_primaries=bt709"), HasSubstr("color_transfer=iec61966-2-1")));
}

TEST_P(Video, EachFormatShowsTheStillsColours) {
  const Words options{"--fps", "30000/1001", "--set", "film.background='#20a040'"};
  run(options + Words{"-o", "still.png", "--frames", "5"});
  const std::vector<std::uint8_t> still = rgb("still.png");
  for (const std::string name : {"a.mp4", "a.webm", "a.gif"}) {
    run(options + Words{"-o", name, "--frames", "3-5"});
    EXPECT_THAT(probe(name), HasSubstr("nb_read_frames=3\n"));
    decode(name);
    const double error = std::transform_reduce(still.begin(), still.end(), rgb("last.png").begin(), 0.0,
                                               std::plus(), [](int a, int b) { return std::abs(a - b); });
    EXPECT_LT(error / (3 * kPixels), 5) << name;
    // The wrong matrix would move the background's green by more than 10.
    for (int channel = 0; channel < 3; ++channel)
      EXPECT_NEAR(rgb("last.png")[channel], still[channel], 3) << name;
  }
  EXPECT_THAT(probe("a.mp4"), HasSubstr("r_frame_rate=30000/1001"));
  EXPECT_THAT(probe("a.webm"), AllOf(HasSubstr("\nwidth=97\n"), HasSubstr("color_space=bt709")));
}

TEST_P(Video, AWebmCanBeTransparent) {
  run({"-o", "a.webm", "--frames", "0-1", "--transparent"});
  decode("a.webm", {"-c:v", "libvpx-vp9"});
  const auto [clearest, densest] =
      std::ranges::minmax(rgba("last.png"), {}, [](const auto& pixel) { return pixel[3]; });
  EXPECT_LT(clearest[3], 20);
  EXPECT_GT(densest[3], 150);
}

TEST_P(Video, CtrlCLeavesAClipThatPlays) {
  const std::size_t frames = interrupt({"-o", "a.mp4"});
  EXPECT_THAT(probe("a.mp4"), HasSubstr("nb_read_frames=" + std::to_string(frames) + "\n"));
}

TEST_P(Video, AFullDiskIsAFailureWithItsCause) {
  for (const char* name : {"out/a.mp4", "out/a.webm", "out/a.gif"})
    expect_failure_with_small_files({"-o", name, "--duration", "1"});
  EXPECT_THAT(files_in("out"), testing::IsEmpty());
}

}  // namespace
}  // namespace mote::test
