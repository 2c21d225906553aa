// A PNG is a header and one zlib stream. libdeflate makes that stream several times faster than the zlib
// inside libpng, and encoding is what a sequence waits for.
#include "app/files/png.h"

#include <endian.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

namespace mote::app {
namespace {

constexpr int kQuickLevel = 1;
constexpr int kThoroughLevel = 6;
constexpr std::uint8_t kFilterUp = 2;  // each byte less the one above it

using Bytes = std::vector<std::uint8_t>;

void write_word(OutputFile& file, std::uint32_t word) { file.write(bytes_of(htobe32(word))); }

void write_chunk(OutputFile& file, std::string_view type, std::span<const std::uint8_t> data) {
  write_word(file, static_cast<std::uint32_t>(data.size()));
  file.write(type);
  file.write(std::as_bytes(data));
  const std::uint32_t of_type = libdeflate_crc32(0, type.data(), type.size());
  write_word(file, data.empty() ? of_type : libdeflate_crc32(of_type, data.data(), data.size()));
}

// Turns rows from the bottom up, with Given channels, into PNG's filtered rows with Kept.
template <std::size_t Given, std::size_t Kept>
Bytes filtered(const std::uint8_t* pixels, render::Size size) {
  const std::size_t width = size.width;
  const Bytes black(width * Given);
  Bytes rows((1 + width * Kept) * size.height);
  std::uint8_t* out = rows.data();
  const std::uint8_t* above = black.data();
  for (int row = size.height - 1; row >= 0; --row) {
    const std::uint8_t* here = pixels + row * width * Given;
    *out++ = kFilterUp;
    for (std::size_t column = 0; column < width; ++column) {
      for (std::size_t channel = 0; channel < Kept; ++channel)
        *out++ = here[column * Given + channel] - above[column * Given + channel];
    }
    above = here;
  }
  return rows;
}

void write_rows(OutputFile& file, render::Size size, bool has_alpha, const Bytes& rows, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const std::size_t used =
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room);

  Bytes header;
  for (const int side : {size.width, size.height}) {
    for (const int shift : {24, 16, 8, 0}) header.push_back(static_cast<std::uint8_t>(side >> shift));
  }
  // Bits a channel, the colour type, and the only methods of compression, filtering and order that we use.
  header.insert(header.end(), {8, static_cast<std::uint8_t>(has_alpha ? 6 : 2), 0, 0, 0});
  constexpr std::array<std::uint8_t, 1> kPerceptualIntent{0};
  file.write("\x89PNG\r\n\x1a\n");
  write_chunk(file, "IHDR", header);
  write_chunk(file, "sRGB", kPerceptualIntent);
  write_chunk(file, "IDAT", {packed.get(), used});
  write_chunk(file, "IEND", {});
}

}  // namespace

void write_png(OutputFile& file, const Bitmap& picture) {
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(picture.pixels.data());
  write_rows(file, picture.size, picture.has_alpha,
             picture.has_alpha ? filtered<4, 4>(pixels, picture.size) : filtered<4, 3>(pixels, picture.size),
             kQuickLevel);
}

void write_png(OutputFile& file, const render::Image& image) {
  write_rows(file, image.size, false, filtered<3, 3>(image.rgb.data(), image.size), kThoroughLevel);
}

}  // namespace mote::app
