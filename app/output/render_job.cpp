#include "app/output/render_job.h"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <array>

#include "app/files/exr.h"
#include "app/files/png.h"
#include "app/files/video.h"
#include "app/output/catch_up.h"
#include "app/output/pipeline.h"
#include "app/output/read_back.h"
#include "app/view/stage.h"
#include "sim/error.h"

namespace mote::app {
namespace {

// Browsers slow down a frame that lasts less than two hundredths of a second.
constexpr double kHighestGifFps = 50;

constexpr std::array kKinds{FileKind{".png", Holds::one_frame}, FileKind{".exr", Holds::one_frame},
                            FileKind{".mp4", Holds::video}, FileKind{".webm", Holds::video},
                            FileKind{".gif", Holds::video, kGifFps}};

std::optional<VideoFormat> video_format(const Plan& plan) {
  if (plan.extension() == ".mp4") return VideoFormat::mp4;
  if (plan.extension() == ".webm") return VideoFormat::webm;
  if (plan.extension() == ".gif") return VideoFormat::gif;
  return {};
}

// One for each core that this process may use, and one to fill, unless the pictures are huge.
std::size_t frames_in_flight(const Plan& plan, std::size_t picture_bytes) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
  constexpr std::size_t kForVideo = 3;  // ffmpeg has threads of its own
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  const std::size_t wanted = video_format(plan) ? kForVideo : CPU_COUNT(&cores) + 1;
  return std::max<std::size_t>(std::min(wanted, kMostBytes / picture_bytes), 1);
}

// Encodes and writes pictures on other threads.
class Encoder {
 public:
  Encoder(const Plan& plan, const PictureOptions& options, std::size_t slots, const Watcher& watcher)
      : plan_(plan), watcher_(watcher), pipeline_(slots) {
    if (const std::optional<VideoFormat> format = video_format(plan)) {
      clip_.emplace(plan.file_of(plan.to_do().front()), plan.existing());
      video_.emplace(*clip_, VideoSettings{*format, options.size, plan.fps(), options.transparent});
    }
  }

  // `picture` must last until as many more have been added as there are slots.
  void add(const Frame& frame, const Bitmap& picture) {
    pipeline_.start(
        [this, frame, picture] {
          if (!video_) write_still(frame, picture);
        },
        [this, picture] {
          if (video_) video_->add(picture);
          watcher_.finished(++finished_);
        });
  }

  std::size_t finish() {
    pipeline_.finish();
    if (video_ && finished_ > 0) {
      video_->finish();
      clip_->commit();
    }
    return finished_;
  }

 private:
  void write_still(const Frame& frame, const Bitmap& picture) const {
    OutputFile file(plan_.file_of(frame), plan_.existing());
    if (plan_.extension() == ".exr") {
      write_exr(file, picture, plan_.fps());
    } else {
      write_png(file, picture);
    }
    file.commit();
  }

  const Plan& plan_;
  const Watcher& watcher_;
  std::optional<OutputFile> clip_;
  std::optional<VideoWriter> video_;
  std::size_t finished_ = 0;
  Pipeline pipeline_;
};

}  // namespace

Plan plan_render(const OutputOptions& output, const PictureOptions& picture) {
  Plan plan(output, kKinds);
  const std::optional<VideoFormat> video = video_format(plan);
  if (picture.transparent && video && video != VideoFormat::webm) {
    throw BadInput(
        fmt::format("--transparent: a {} has no alpha channel; use .png, .exr or .webm", plan.extension()));
  }
  if (video == VideoFormat::gif && plan.fps() > kHighestGifFps)
    throw BadInput(fmt::format("--fps: a GIF plays at most {} frames a second", kHighestGifFps));
  if (video == VideoFormat::mp4 && (picture.size.width % 2 != 0 || picture.size.height % 2 != 0))
    tell("an MP4 has even sides, so an odd side gets one more pixel");
  return plan;
}

void draw_frame(Stage& stage, const Scene& scene, double seconds, const Viewport& viewport) {
  stage.draw(sim::ticks_at(seconds, scene.world.steps_per_second), scene.camera.at(seconds), scene.film,
             viewport);
}

std::size_t render_frames(const Plan& plan, const PictureOptions& picture, const Scene& scene, Stage& stage,
                          const Watcher& watcher) {
  const std::vector<Frame>& frames = plan.to_do();
  if (frames.empty()) return 0;
  const bool linear = plan.extension() == ".exr";
  const render::RenderTarget target(picture.size, linear ? GL_RGBA16F : GL_RGBA8);
  const Viewport viewport{
      .framebuffer = target.framebuffer(), .size = picture.size, .encoding = {linear, picture.transparent}};
  const std::size_t bytes = std::size_t{linear ? 8U : 4U} * picture.size.width * picture.size.height;

  // Beside those with the encoder, one frame is being drawn and one is being copied.
  const std::size_t slots = frames_in_flight(plan, bytes);
  std::vector<ReadBack> copies(slots + 2);
  Encoder encoder(plan, picture, slots, watcher);
  const auto hand_over = [&](std::size_t index) {
    encoder.add(frames[index], {picture.size, picture.transparent, copies[index % copies.size()].pixels()});
  };
  std::size_t drawn = 0;
  for (; drawn < frames.size(); ++drawn) {
    if (!catch_up(stage, frames[drawn].seconds, scene.world.steps_per_second, watcher)) break;
    draw_frame(stage, scene, frames[drawn].seconds, viewport);
    copies[drawn % copies.size()].start(target, linear ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, bytes);
    if (drawn > 0) hand_over(drawn - 1);
  }
  if (drawn > 0) hand_over(drawn - 1);
  return encoder.finish();
}

}  // namespace mote::app
