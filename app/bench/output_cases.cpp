#include "app/bench/output_cases.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "app/bench/verify.h"
#include "app/files/png.h"
#include "app/output/export_job.h"
#include "app/output/render_job.h"
#include "app/view/stage.h"
#include "render/offscreen_context.h"
#include "sim/error.h"
#include "sim/stopwatch.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

constexpr int kFirstFrame = 120;  // at 30 frames a second, the fountain has settled by then
constexpr int kExportedFrames = 3;

class ScratchFolder {
 public:
  ScratchFolder() {
    if (mkdtemp(name_.data()) == nullptr)
      throw Unavailable(fmt::format("cannot write in the current folder: {}", std::strerror(errno)));
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(name_, ignored);
  }

  [[nodiscard]] OutputOptions sequence(const char* extension, int frames) const {
    return {.name = name_ + "/%d" + extension,
            .frames = fmt::format("{}-{}", kFirstFrame, kFirstFrame + frames - 1)};
  }

 private:
  std::string name_ = "mote-bench-XXXXXX";
};

// A run takes seconds, so there are only three. Each gets an empty folder.
Timing three_runs(const std::function<double(const ScratchFolder&)>& run) {
  std::array<double, 3> ms{};
  for (double& one : ms) one = run(ScratchFolder());
  std::ranges::sort(ms);
  return {ms[1], ms[0], ms[2]};
}

// Otherwise the time would be that of a copy into the kernel's cache.
void wait_for_disk(const Plan& plan) {
  for (const Frame& frame : plan.frames()) {
    const int file = open(plan.file_of(frame).c_str(), O_WRONLY | O_CLOEXEC);
    const int error = fsync(file) == 0 ? 0 : errno;
    close(file);
    if (error != 0) throw Unavailable(fmt::format("could not write to the disk: {}", std::strerror(error)));
  }
}

// The usual way: draw a frame, wait for it, compress it at the usual level, and only then draw the next.
double ms_a_frame_in_turn(const Plan& plan, const Scene& scene, Stage& stage, render::Size size) {
  const render::RenderTarget target(size, GL_RGBA8);
  sim::Stopwatch stopwatch;
  for (const Frame& frame : plan.frames()) {
    draw_frame(stage, scene, frame.seconds, {.framebuffer = target.framebuffer(), .size = size});
    OutputFile file(plan.file_of(frame), plan.existing());
    write_png(file, render::read_image(target.framebuffer(), size));
    file.commit();
    if (frame.number == kFirstFrame) stopwatch = {};  // that one had to seek
  }
  return stopwatch.ms() / static_cast<double>(plan.frames().size() - 1);
}

// The same files' worth of bytes, from memory, as `dd conv=fsync` writes them.
double ms_a_frame_of_disk(const Plan& plan, std::uint64_t frame_bytes) {
  std::vector<std::uint64_t> block(1U << 20U);
  for (std::uint64_t noise = 1; std::uint64_t& word : block)
    word = noise *= 0x9e3779b97f4a7c15U;  // not to compress
  const std::span<const std::byte> bytes = std::as_bytes(std::span(block));
  const sim::Stopwatch stopwatch;
  for (const Frame& frame : plan.frames()) {
    OutputFile file(plan.file_of(frame), plan.existing());
    for (std::uint64_t done = 0; done < frame_bytes; done += bytes.size())
      file.write(bytes.first(std::min(bytes.size(), frame_bytes - done)));
    file.commit();
  }
  wait_for_disk(plan);
  return stopwatch.ms() / kExportedFrames;
}

}  // namespace

Result time_render(sim::Backend& backend, render::Interop* interop, const Fountain& fountain,
                   render::Size size) {
  const int frames = backend.is_cuda() ? 300 : 10;
  const Scene scene = scene_of(fountain, {});
  const PictureOptions picture{size};
  const render::OffscreenContext context;
  Stage stage(backend, interop);
  stage.load(scene.world);
  const Timing ms = three_runs([&](const ScratchFolder& folder) {
    const sim::Stopwatch stopwatch;
    const std::size_t finished =
        render_frames(plan_render(folder.sequence(".png", frames), picture), picture, scene, stage, {});
    return stopwatch.ms() / static_cast<double>(finished);
  });
  const Timing usual = three_runs([&](const ScratchFolder& folder) {
    return ms_a_frame_in_turn(plan_render(folder.sequence(".png", 3), picture), scene, stage, size);
  });
  const std::uint64_t alive = stage.count_alive();
  verify_close("the live count", static_cast<double>(alive), static_cast<double>(fountain.particles), 0);
  return {.name = {}, .particles = alive, .ms = ms, .baseline_ms = usual.median};
}

Result time_export(sim::Backend& backend, const Fountain& fountain) {
  const sim::World world = world_of(fountain);
  Exported exported;
  std::uint64_t frame_bytes = 0;
  const Timing ms = three_runs([&](const ScratchFolder& folder) {
    const Plan plan = plan_export(folder.sequence(".ply", kExportedFrames));
    try {
      require_disk_space(plan, estimate_cache_bytes(plan, 1, world, backend));
    } catch (const BadInput&) {
      throw Unavailable("the disk has too little room");
    }
    const sim::Stopwatch stopwatch;
    exported = export_frames(plan, 1, world, backend, {});
    wait_for_disk(plan);
    frame_bytes = fs::file_size(plan.file_of(plan.frames().back()));
    return stopwatch.ms() / kExportedFrames;
  });
  const Timing disk = three_runs([&](const ScratchFolder& folder) {
    return ms_a_frame_of_disk(plan_export(folder.sequence(".ply", kExportedFrames)), frame_bytes);
  });
  const std::uint64_t alive = exported.particles / kExportedFrames;
  verify_close("the number exported", static_cast<double>(alive), static_cast<double>(fountain.particles), 0);
  return {.name = {}, .particles = alive, .ms = ms, .limit_ms = disk.median};
}

}  // namespace mote::app
