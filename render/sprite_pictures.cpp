#include "render/sprite_pictures.h"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "sim/curve.h"

namespace mote::render {
namespace {

// Linear light times alpha. In any other form, filtering would bleed the colour of unseen pixels.
class Premultiplied {
 public:
  explicit Premultiplied(const sim::Texture& texture) : texture_(texture) {
    for (int level = 0; level < 256; ++level)
      linear_.at(level) = sim::srgb_to_linear(static_cast<float>(level) / 255);
  }

  // The mean of what falls in each pixel of a picture of `size`.
  [[nodiscard]] std::vector<glm::vec4> resampled(Size size) const {
    const glm::vec2 scale = glm::vec2(texture_.width, texture_.height) / glm::vec2(size.width, size.height);
    const glm::ivec2 taps = glm::ceil(scale);
    std::vector<glm::vec4> pixels(static_cast<std::size_t>(size.width) * size.height, glm::vec4(0));
    for (int y = 0; y < size.height * taps.y; ++y) {
      for (int x = 0; x < size.width * taps.x; ++x) {
        pixels[y / taps.y * size.width + x / taps.x] +=
            between((glm::vec2(x, y) + 0.5F) * scale / glm::vec2(taps) - 0.5F) /
            static_cast<float>(taps.x * taps.y);
      }
    }
    return pixels;
  }

 private:
  [[nodiscard]] glm::vec4 at(int x, int y) const {
    const sim::Tint pixel = texture_.pixels[std::clamp(y, 0, texture_.height - 1) * texture_.width +
                                            std::clamp(x, 0, texture_.width - 1)];
    return glm::vec4(linear_[pixel & 255U], linear_[pixel >> 8U & 255U], linear_[pixel >> 16U & 255U], 1) *
           (static_cast<float>(pixel >> 24U) / 255);
  }

  [[nodiscard]] glm::vec4 between(glm::vec2 place) const {
    const glm::ivec2 cell = glm::floor(place);
    const glm::vec2 share = glm::fract(place);
    const auto in_row = [&](int y) { return glm::mix(at(cell.x, y), at(cell.x + 1, y), share.x); };
    return glm::mix(in_row(cell.y), in_row(cell.y + 1), share.y);
  }

  const sim::Texture& texture_;
  std::array<float, 256> linear_{};
};

void finish_with_mipmaps(GLenum target) {
  glGenerateMipmap(target);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(target, wrap, GL_CLAMP_TO_EDGE);
  check_gl("hold the sprites' textures");
}

}  // namespace

void SpritePictures::load(const Textures& textures) {
  if (textures == textures_) return;
  textures_.clear();
  layers_ = {};
  if (textures.empty()) return;

  Size size;
  for (const auto& texture : textures) {
    size.width = std::clamp(texture->width, size.width, kLargestSide);
    size.height = std::clamp(texture->height, size.height, kLargestSide);
  }
  layers_ = make_texture();
  glBindTexture(GL_TEXTURE_2D_ARRAY, layers_.get());
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, size.width, size.height,
               static_cast<GLsizei>(textures.size()), 0, GL_RGBA, GL_FLOAT, nullptr);
  for (GLint layer = 0; const auto& texture : textures) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer++, size.width, size.height, 1, GL_RGBA, GL_FLOAT,
                    Premultiplied(*texture).resampled(size).data());
  }
  finish_with_mipmaps(GL_TEXTURE_2D_ARRAY);
  textures_ = textures;
}

void SpritePictures::paint_puffs(Programs& programs) {
  constexpr Size kSize{512, 512};
  if (puffs_.size() == kSize) return;
  puffs_ = RenderTarget(kSize, GL_RGBA16F);
  puffs_.bind();
  programs.use({"fullscreen.vert", "puff.frag"}, {}, {{}, kSize});
  programs.fill();
  glBindTexture(GL_TEXTURE_2D, puffs_.texture());
  finish_with_mipmaps(GL_TEXTURE_2D);
}

void SpritePictures::bind() const {
  bind_texture(Unit::textures, GL_TEXTURE_2D_ARRAY, layers_.get());
  bind_texture(Unit::puffs, GL_TEXTURE_2D, puffs_.texture());
}

}  // namespace mote::render
