#include "render/solid_layer.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::render {
namespace {

int samples_on_offer() {
  GLint samples = 4;
  for (const GLenum limit : {GL_MAX_COLOR_TEXTURE_SAMPLES, GL_MAX_DEPTH_TEXTURE_SAMPLES}) {
    GLint most = 1;
    glGetIntegerv(limit, &most);
    samples = std::min(samples, most);
  }
  return samples;
}

}  // namespace

void SolidLayer::resize(Size size) {
  depths_ = {};
  RenderTarget depths(size, GL_R32F);  // first, since it explains a size that is too large
  samples_ = samples_on_offer();
  framebuffer_ = make_framebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  const auto attach = [&](GlObject& texture, GLenum format, GLenum attachment) {
    texture = make_texture();
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture.get());
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples_, format, size.width, size.height, GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D_MULTISAMPLE, texture.get(), 0);
  };
  attach(colors_, GL_RGBA16F, GL_COLOR_ATTACHMENT0);
  attach(nearness_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  check_gl("make the picture of the solids");
  depths_ = std::move(depths);
}

void SolidLayer::begin(Size size) {
  if (size != depths_.size()) resize(size);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  glClearColor(0, 0, 0, 0);
  glClearDepth(0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GEQUAL);
}

void SolidLayer::find_hollows(const Shot& shot, float metres) {
  if (hollows_.size() != shot.size) hollows_ = RenderTarget(shot.size, GL_R8);
  hollows_.bind();
  const Program& program = programs_.use({"fullscreen.vert", "hollows.frag"}, {}, shot);
  glUniform1f(program["hollow_metres"], metres);
  bind_texture(Unit::depths, GL_TEXTURE_2D, depths());
  programs_.fill();
}

void SolidLayer::end(const Shot& shot, float hollow_metres) {
  glDisable(GL_DEPTH_TEST);
  depths_.bind();
  programs_.use({"fullscreen.vert", "solid_depths.frag"}, fmt::format("#define SAMPLES {}", samples_), shot);
  bind_texture(Unit::nearness, GL_TEXTURE_2D_MULTISAMPLE, nearness_.get());
  programs_.fill();
  if (hollow_metres > 0) {
    find_hollows(shot, hollow_metres);
  } else {
    hollows_ = {};
  }
}

void SolidLayer::copy_depths(GLuint buffer) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, depths_.framebuffer());
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, depths_.size().width, depths_.size().height, GL_RED, GL_FLOAT, nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void SolidLayer::add_to_picture(const Shot& shot) const {
  programs_.use(
      {"fullscreen.vert", "solid_colors.frag"},
      fmt::format("#define SAMPLES {}\n{}", samples_, hollows_.size().empty() ? "" : "#define HOLLOWS"),
      shot);
  bind_texture(Unit::colors, GL_TEXTURE_2D_MULTISAMPLE, colors_.get());
  bind_texture(Unit::hollows, GL_TEXTURE_2D, hollows_.texture());
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  programs_.fill();
  glDisable(GL_BLEND);
}

}  // namespace mote::render
