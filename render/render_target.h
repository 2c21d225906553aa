// A texture to draw into, and reading pictures back.
#pragma once

#include <cstdint>
#include <vector>

#include "render/gl.h"

namespace mote::render {

class RenderTarget {
 public:
  RenderTarget() = default;
  RenderTarget(Size size, GLenum format);

  // Binds it for drawing, with a viewport that covers it.
  void bind() const;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] GLuint texture() const { return texture_.get(); }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.get(); }

 private:
  Size size_;
  GlObject texture_;
  GlObject framebuffer_;
};

struct Image {
  Size size;
  std::vector<std::uint8_t> rgb;  // rows from the bottom up
};

// Waits for drawing to finish. Framebuffer 0 is the window's back buffer.
Image read_image(GLuint framebuffer, Size size);

}  // namespace mote::render
