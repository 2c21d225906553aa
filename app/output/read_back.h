// A picture on its way from OpenGL to the host. GL copies it while the next frame is prepared.
#pragma once

#include <cstddef>
#include <span>

#include "render/render_target.h"

namespace mote::app {

class ReadBack {
 public:
  // Queues the copy of `target` as RGBA, in `bytes` of GL's `type`. The last pixels() are no longer valid.
  void start(const render::RenderTarget& target, GLenum type, std::size_t bytes) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.get());
    if (std::exchange(mapped_, false)) glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (std::exchange(bytes_, bytes) != bytes)
      glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_READ);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer());
    glReadPixels(0, 0, target.size().width, target.size().height, GL_RGBA, type, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    render::check_gl("read the picture back");
  }

  // Waits for the copy. Any thread may read the result.
  std::span<const std::byte> pixels() {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.get());
    const void* pixels =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes_), GL_MAP_READ_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    render::check_gl("read the picture back");
    mapped_ = true;
    return {static_cast<const std::byte*>(pixels), bytes_};
  }

 private:
  render::GlObject buffer_ = render::make_buffer();
  std::size_t bytes_ = 0;
  bool mapped_ = false;
};

}  // namespace mote::app
