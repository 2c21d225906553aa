// Measurements of what was drawn.
#pragma once

#include <cstdlib>

#include "render/render_target.h"

namespace mote::test {

// Linear RGB, rows from the bottom up.
inline std::vector<float> read_light(const render::RenderTarget& hdr) {
  std::vector<float> light(std::size_t{3} * hdr.size().width * hdr.size().height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, hdr.framebuffer());
  glReadPixels(0, 0, hdr.size().width, hdr.size().height, GL_RGB, GL_FLOAT, light.data());
  return light;
}

inline double total_light(const render::RenderTarget& hdr, std::size_t channel = 0) {
  const std::vector<float> light = read_light(hdr);
  double sum = 0;
  for (std::size_t index = channel; index < light.size(); index += 3) sum += light[index];
  return sum;
}

// Counts the pixels in the columns [left, right) for which matches(r, g, b).
int count_pixels(const render::Image& image, int left, int right, auto matches) {
  int count = 0;
  for (int row = 0; row < image.size.height; ++row) {
    for (int column = left; column < right; ++column) {
      const std::uint8_t* pixel = &image.rgb[std::size_t{3} * (row * image.size.width + column)];
      count += matches(pixel[0], pixel[1], pixel[2]) ? 1 : 0;
    }
  }
  return count;
}

inline bool is_bright(int red, int green, int blue) { return red + green + blue > 450; }

// The panel's colour for problems, or the soft edge of text in it.
inline bool is_red(int red, int green, int blue) {
  return red > 170 && green < 100 && std::abs(green - blue) < 6;
}

}  // namespace mote::test
