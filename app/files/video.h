// A clip, encoded by ffmpeg as its frames arrive.
#pragma once

#include "app/files/bitmap.h"
#include "app/files/output_file.h"
#include "app/output/process.h"

namespace mote::app {

enum class VideoFormat : std::uint8_t { mp4, webm, gif };

struct VideoSettings {
  VideoFormat format;
  render::Size size;
  double frames_per_second;
  bool has_alpha;  // only WebM can
};

// The one that MOTE_FFMPEG names, or else the one that came with Mote or is on the PATH. Throws Unavailable.
std::string find_ffmpeg();

class VideoWriter {
 public:
  // All three throw Unavailable, with ffmpeg's own words.
  VideoWriter(const OutputFile& file, const VideoSettings& settings);
  // `picture` has a byte for each channel, in sRGB.
  void add(const Bitmap& picture);
  void finish();

 private:
  [[noreturn]] void fail(int status) const;

  Process ffmpeg_;
};

}  // namespace mote::app
