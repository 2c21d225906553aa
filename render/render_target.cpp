#include "render/render_target.h"

#include <fmt/format.h>

#include "sim/error.h"

namespace mote::render {

RenderTarget::RenderTarget(Size size, GLenum format)
    : size_(size), texture_(make_texture()), framebuffer_(make_framebuffer()) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (size.width > largest || size.height > largest) {
    throw Unavailable(fmt::format("a {}x{} picture is too large; this OpenGL driver allows {} pixels a side",
                                  size.width, size.height, largest));
  }
  glBindTexture(GL_TEXTURE_2D, texture());
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.width, size.height, 0, GL_RGBA, GL_FLOAT,
               nullptr);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
  check_gl("make a render target");
}

void RenderTarget::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
  glViewport(0, 0, size_.width, size_.height);
}

Image read_image(GLuint framebuffer, Size size) {
  Image image{size, std::vector<std::uint8_t>(std::size_t{3} * size.width * size.height)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
  check_gl("read the picture back");
  return image;
}

}  // namespace mote::render
