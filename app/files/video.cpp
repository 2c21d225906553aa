#include "app/files/video.h"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "layout/compile/programs.h"
#include "sim/error.h"

namespace mote::app {
namespace {

// Left alone, ffmpeg converts with one matrix and players assume another. The transfer curve is sRGB's.
constexpr const char* kToYuv =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format={},"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

// No argument in this text holds a space or a user's words.
std::string encoding_of(const VideoSettings& settings) {
  const auto [width, height] = settings.size;
  switch (settings.format) {
    case VideoFormat::mp4:
      // The H.264 that players know has even sides, so an odd side's last pixels are repeated.
      return fmt::format(
          "-vf vflip,pad={}:{},fillborders=right={}:bottom={}:mode=smear,{} "
          "-c:v libx264 -crf 16 -preset fast -movflags +faststart -f mp4",
          width + width % 2, height + height % 2, width % 2, height % 2, fmt::format(kToYuv, "yuv420p"));
    case VideoFormat::webm:
      return fmt::format("-vf vflip,{} -c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -f webm",
                         fmt::format(kToYuv, settings.has_alpha ? "yuva420p" : "yuv420p"));
    case VideoFormat::gif:
      break;
  }
  // A palette for each frame. One for the whole clip would hold every frame in memory until the end.
  return "-vf vflip,split[a][b];[a]palettegen=stats_mode=single[palette];"
         "[b][palette]paletteuse=new=1:dither=bayer:bayer_scale=5 -f gif";
}

std::vector<std::string> command_for(const OutputFile& file, const VideoSettings& settings) {
  std::vector<std::string> command{find_ffmpeg()};
  std::istringstream words(fmt::format(
      "-loglevel error -xerror -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} "
      "-i pipe:0 -fps_mode passthrough {}",
      settings.size.width, settings.size.height, settings.frames_per_second, encoding_of(settings)));
  for (std::string word; words >> word;) command.push_back(word);
  // The prefix keeps a name from being read as an option or a protocol.
  command.push_back("file:" + file.path_in_use().string());
  return command;
}

}  // namespace

std::string find_ffmpeg() {
  if (const char* chosen = std::getenv("MOTE_FFMPEG"); chosen != nullptr && *chosen != '\0') return chosen;
  if (const auto found = layout::find_tool(MOTE_BUILT_WITH_FFMPEG, "ffmpeg")) return *found;
  throw Unavailable("cannot find ffmpeg, which encodes clips; put it on the PATH or set MOTE_FFMPEG");
}

VideoWriter::VideoWriter(const OutputFile& file, const VideoSettings& settings)
    : ffmpeg_(command_for(file, settings)) {}

void VideoWriter::fail(int status) const {
  throw Unavailable(fmt::format("ffmpeg failed with status {}:\n{}", status, ffmpeg_.messages()));
}

void VideoWriter::add(const Bitmap& picture) {
  if (!ffmpeg_.write(picture.pixels)) fail(ffmpeg_.wait());
}

void VideoWriter::finish() {
  if (const int status = ffmpeg_.wait(); status != 0) fail(status);
}

}  // namespace mote::app
