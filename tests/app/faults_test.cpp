// Failures that users of other CUDA-GL programs have reported, each injected into a whole run of `mote view`.
#include <gmock/gmock.h>

#include <thread>

#include "app/cli.h"
#include "app/view/stage.h"
#include "render/offscreen_context.h"
#include "sim/error.h"
#include "tests/support/backends.h"
#include "tests/support/fake_cuda.h"
#include "tests/support/pictures.h"
#include "tests/support/player.h"
#include "tests/support/workspace.h"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Faults : public testing::Test {
 protected:
  Outcome view(const char* backend = "auto") {
    std::filesystem::remove(picture_);
    app::Platform platform = fake_platform(machine);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = app::run({"view", "--offscreen", "--frames", "3", "--size", "96x96", "--panel", "none",
                                 "--scale", "0.1", "--backend", backend, "--screenshot", picture_},
                                platform);
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
  }

  // Returns the one message that was printed.
  std::string expect_frames_and_one_message() {
    const Outcome outcome = view();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_GT(count_pixels(read_png(picture_), 0, 96, is_bright), 20);
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    return outcome.err;
  }

  [[nodiscard]] std::string picture() const { return read_file(picture_); }

  FakeMachine machine;

 private:
  Workspace workspace_;
  std::string picture_ = workspace_.path("frame.png");
};

TEST_F(Faults, WithNoneThereIsOneMapAFrameAndNoMessage) {
  ASSERT_EQ(view().err, "");
  const int maps_with_three_frames = std::exchange(machine.maps, 0);
  EXPECT_EQ(maps_with_three_frames, machine.unmaps);
  app::Platform platform = fake_platform(machine);
  ASSERT_EQ(app::run({"--offscreen", "--frames", "13", "--size", "32x32", "--scale", "0.01"}, platform), 0);
  EXPECT_EQ(machine.maps, maps_with_three_frames + 10);
}

TEST_F(Faults, RegistrationFailsWith304AndTheSameFramesAppear) {
  view();
  const std::string shared = picture();
  machine.register_error = 304;
  EXPECT_THAT(expect_frames_and_one_message(),
              AllOf(HasSubstr("CUDA error 304"), HasSubstr("copied through the host")));
  EXPECT_EQ(picture(), shared);
}

TEST_F(Faults, NothingIsUnregisteredAfterAFailedRegistration) {
  machine.register_error = 999;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("CUDA error 999"));
  EXPECT_EQ(machine.unregistered, 0);
}

TEST_F(Faults, AFailedFirstMapAlsoFallsBackToCopying) {
  machine.map_error = 205;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("CUDA error 205"));
  EXPECT_EQ(machine.unregistered, machine.registered);
}

TEST_F(Faults, WhenEveryCallFailsFromSomePointOnTheFirstErrorIsReported) {
  view();
  const int calls = std::numeric_limits<int>::max() - machine.calls_until_fault;
  ASSERT_GT(calls, 30);
  // The last call unregisters, after the work is done.
  for (int good_calls = 0; good_calls < calls - 3; ++good_calls) {
    machine.calls_until_fault = good_calls;
    const Outcome outcome = view();
    ASSERT_EQ(outcome.status, 1) << good_calls;
    ASSERT_THAT(outcome.err.substr(0, outcome.err.find('\n')), HasSubstr("CUDA error 719")) << good_calls;
  }
}

TEST_F(Faults, AnOldCardIsNamedAndTheCpuRuns) {
  machine.capability = 61;
  EXPECT_THAT(expect_frames_and_one_message(),
              HasSubstr("running on the CPU, because Fake GTX has compute capability 6.1"));
}

TEST_F(Faults, AFailedTrialKernelFallsBackUnlessCudaWasAskedFor) {
  machine.trial_error = 209;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("CUDA error 209"));
  const Outcome forced = view("cuda");
  EXPECT_EQ(forced.status, 1);
  EXPECT_THAT(forced.err, HasSubstr("CUDA error 209"));
}

TEST_F(Faults, AMissingDriverIsToldFromAnOldOneAndFromNoGpu) {
  machine.count_error = 100;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("offers no GPU"));
  machine.driver_version = 12040;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("supports CUDA 12.4"));
  machine.driver_version = 0;
  EXPECT_THAT(expect_frames_and_one_message(), HasSubstr("no NVIDIA driver"));
}

TEST_F(Faults, ThePathDependsOnTheProbeAndNotOnTheEnvironment) {
  for (const char* name : {"WSL_DISTRO_NAME", "SSH_CONNECTION", "XRDP_SESSION", "VNCDESKTOP"}) {
    setenv(name, "1", 1);
    machine.maps = 0;
    EXPECT_EQ(view().err, "");
    EXPECT_GT(machine.maps, 3);
    unsetenv(name);
  }
}

TEST_F(Faults, ABrokenShaderGivesTheDriversLog) {
  const render::OffscreenContext context;
  const auto build = [] {
    render::Program("broken", render::shader_text("fullscreen.vert"), "void main() { no_such_name = 1; }");
  };
  EXPECT_THAT(build, testing::ThrowsMessage<DeviceFault>(
                         AllOf(HasSubstr("broken shader"), HasSubstr("no_such_name"))));
}

TEST_F(Faults, AfterAHundredResizesEveryBufferWasUnregisteredInTime) {
  {
    const app::Platform platform = fake_platform(machine);
    const render::OffscreenContext context;
    const auto backend = platform.cuda->open({});
    app::Stage stage(*backend, platform.interop.get());
    for (int round = 1; round <= 100; ++round) stage.load(busy_world(100.0 * round));
  }
  EXPECT_GE(machine.registered, 100);
  EXPECT_EQ(machine.unregistered, machine.registered);
  EXPECT_EQ(machine.unregistered_too_late, 0);
}

TEST_F(Faults, MappingOffTheContextsThreadIsRefused) {
  const app::Platform platform = fake_platform(machine);
  const render::OffscreenContext context;
  const auto backend = platform.cuda->open({});
  render::ParticleBuffers buffers(*backend, platform.interop.get());
  std::thread([&] {
    EXPECT_THAT([&] { (void)buffers.map(); },
                testing::ThrowsMessage<std::logic_error>(HasSubstr("thread that owns the OpenGL context")));
  }).join();
}

class RealFaults : public OnBackend {};
MOTE_ON_GPU(RealFaults);

TEST_P(RealFaults, WithSoftwareGlTheFirstStepAfterTheFailedProbeSucceeds) {
  std::optional<render::OffscreenContext> context;
  try {
    context.emplace(render::OffscreenContext::Devices::software_only);
  } catch (const Unavailable& error) {
    GTEST_SKIP() << "needs Mesa's llvmpipe beside the GPU: " << error.what();
  }
  const auto interop = render::make_cuda_interop();
  const render::RenderTarget target({64, 64}, GL_RGBA8);
  app::Stage stage(backend(), interop.get());
  EXPECT_THAT(stage.buffers().interop_failure(), HasSubstr("CUDA error"));
  stage.load(busy_world());
  stage.draw(sim::ticks_at_step(60), {}, {}, {target.framebuffer(), 0, 0, target.size()});
  EXPECT_GT(total_light(stage.hdr()), 1);
}

}  // namespace
}  // namespace mote::test
