#include "app/files/exr.h"

#include <ImfFramesPerSecond.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

namespace mote::app {

void write_exr(OutputFile& file, const Bitmap& picture, double frames_per_second) {
  const auto [width, height] = picture.size;
  Imf::Header header(width, height);
  header.compression() = Imf::ZIP_COMPRESSION;
  Imf::addChromaticities(header, Imf::Chromaticities());  // those of sRGB
  Imf::addFramesPerSecond(header, Imf::guessExactFps(frames_per_second));

  // In memory, because the library writes a file's index in a destructor, where it cannot report a failure.
  Imf::StdOSStream encoded;
  {
    Imf::RgbaOutputFile exr(encoded, header, picture.has_alpha ? Imf::WRITE_RGBA : Imf::WRITE_RGB);
    const auto* rows = reinterpret_cast<const Imf::Rgba*>(picture.pixels.data());
    for (int row = height - 1; row >= 0; --row) {
      exr.setFrameBuffer(rows + std::ptrdiff_t{row} * width, 1, 0);
      exr.writePixels(1);
    }
  }
  file.write(encoded.str());
}

}  // namespace mote::app
