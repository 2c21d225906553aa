#include "render/post_process.h"

#include <algorithm>

namespace mote::render {
namespace {

// Half floats stop growing once a sum is 2048 times what is added, which dims dense, faint particles.
constexpr GLenum kHdrFormat = GL_RGBA32F;
// Bloom starts at a quarter of the size: it is a blur anyway, and software GL pays by the pixel.
constexpr int kFirstShrink = 4;
constexpr int kSmallestBloom = 8;
// How much of each level of the glow comes from the wider levels behind it.
constexpr float kScatter = 0.68F;

Size shrunk(Size size, int factor) {
  return {(size.width + factor - 1) / factor, (size.height + factor - 1) / factor};
}

Program fullscreen(std::string_view fragment) {
  return {fragment, shader_text("fullscreen.vert"), shader_text(fragment)};
}

}  // namespace

PostProcess::PostProcess() : blur_(fullscreen("blur.frag")), tone_map_(fullscreen("tone_map.frag")) {}

void PostProcess::resize(Size size) {
  hdr_ = {};
  bloom_.clear();
  bloom_.emplace_back(shrunk(size, kFirstShrink), kHdrFormat);
  while (bloom_.back().size().height > kSmallestBloom)
    bloom_.emplace_back(shrunk(bloom_.back().size(), 2), kHdrFormat);
  hdr_ = RenderTarget(size, kHdrFormat);
}

void PostProcess::begin(Size size, GLuint light) {
  if (size != hdr_.size()) resize(size);
  hdr_.bind();
  if (light == 0) {
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return;
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, light);
  glBindTexture(GL_TEXTURE_2D, hdr_.texture());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, nullptr);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void PostProcess::blur(const RenderTarget& from, const RenderTarget& to, float reach_texels,
                       float weight) const {
  to.bind();
  glBindTexture(GL_TEXTURE_2D, from.texture());
  glUniform2f(blur_["reach"], reach_texels / static_cast<float>(from.size().width),
              reach_texels / static_cast<float>(from.size().height));
  glUniform1f(blur_["weight"], weight);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void PostProcess::spread_bloom() const {
  blur_.use();
  for (std::size_t level = 0; level < bloom_.size(); ++level)
    blur(level == 0 ? hdr_ : bloom_[level - 1], bloom_[level], 1, 1);
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, 1 - kScatter);
  glBlendFunc(GL_ONE, GL_CONSTANT_ALPHA);
  for (std::size_t level = bloom_.size() - 1; level > 0; --level)
    blur(bloom_[level], bloom_[level - 1], 0.6F, kScatter);
  glDisable(GL_BLEND);
}

void PostProcess::finish(const Film& film, GLuint framebuffer, int left, int bottom, Encoding encoding) {
  glBindVertexArray(no_vertices_.get());
  glActiveTexture(GL_TEXTURE0);
  spread_bloom();

  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(left, bottom, hdr_.size().width, hdr_.size().height);
  tone_map_.use();
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, bloom_.front().texture());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, hdr_.texture());
  glUniform1i(tone_map_["bloom"], 1);
  glUniform1f(tone_map_["scene_gain"], film.exposure * (1 - film.bloom));
  glUniform1f(tone_map_["bloom_gain"], film.exposure * film.bloom);
  glUniform3f(tone_map_["background"], sim::srgb_to_linear(film.background.r),
              sim::srgb_to_linear(film.background.g), sim::srgb_to_linear(film.background.b));
  glUniform2i(tone_map_["origin"], left, bottom);
  glUniform1i(tone_map_["linear"], encoding.linear ? 1 : 0);
  glUniform1i(tone_map_["transparent"], encoding.transparent ? 1 : 0);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace mote::render
