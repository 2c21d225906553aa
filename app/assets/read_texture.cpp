#include <fmt/format.h>
#include <png.h>

#include <memory>

#include "app/assets/readers.h"
#include "sim/error.h"

namespace mote::app {

sim::Texture read_texture(const Asset& asset) {
  if (!asset.bytes.starts_with("\x89PNG")) throw BadInput("is not a PNG file");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
  const auto check = [&](int result) {
    if (result == 0) throw BadInput(fmt::format("is damaged or cut off: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, asset.bytes.data(), asset.bytes.size()));
  check_count(png.width, kMaxTextureSide, "columns");
  check_count(png.height, kMaxTextureSide, "rows");
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as paint programs mean them; libpng would take them as linear
  sim::Texture texture{static_cast<int>(png.width), static_cast<int>(png.height),
                       std::vector<sim::Tint>(std::size_t{png.width} * png.height)};
  check(png_image_finish_read(&png, nullptr, texture.pixels.data(), 0, nullptr));
  return texture;
}

}  // namespace mote::app
