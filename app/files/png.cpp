#include "app/files/png.h"

#include <png.h>

#include <string>
#include <vector>

#include "sim/error.h"

namespace mote::app {

void write_png(OutputFile& file, const render::Image& image) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.size.width;
  png.height = image.size.height;
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::byte> encoded(bytes);
  const int bottom_up = -3 * image.size.width;
  if (png_image_write_to_memory(&png, encoded.data(), &bytes, 0, image.rgb.data(), bottom_up, nullptr) == 0) {
    throw Unavailable(std::string("could not encode a PNG: ") + png.message);
  }
  file.write(std::span(encoded).first(bytes));
}

}  // namespace mote::app
